#include "core/export/picture/png_file.hpp"

#include <png.h>

#include "core/export/atomic_file.hpp"

namespace acklab::exports {

void save_png(const std::string& path, std::span<const std::uint8_t> rgb, int width,
              FirstRow first_row) {
  const int stride = 3 * width;
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(std::ssize(rgb) / stride),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(),
                                first_row == FirstRow::top ? stride : -stride, nullptr) == 0) {
    throw CannotSave(path, image.message);
  }
  save_file(path, {bytes.data(), size});
}

}  // namespace acklab::exports
