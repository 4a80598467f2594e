# Compiles files into the program, so that it runs from any folder.
#
#   acklab_embed(TARGET FUNCTION BASE_FOLDER FILE...)
#
# defines `std::span<const acklab::text::EmbeddedFile> acklab::embedded::FUNCTION()`, with each
# file under its path from BASE_FOLDER, in the order given.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(file IN LISTS FILES)
    file(READ "${file}" hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    file(RELATIVE_PATH name "${BASE}" "${file}")
    string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  list(LENGTH FILES count)
  file(WRITE "${OUTPUT}"
    "#include <array>\n"
    "#include \"core/text/embedded_file.hpp\"\n"
    "namespace acklab::embedded {\n"
    "std::span<const text::EmbeddedFile> ${FUNCTION}() {\n"
    "  static constexpr std::array<text::EmbeddedFile, ${count}> files{{\n${entries}  }};\n"
    "  return files;\n}\n}\n")
  return()
endif()

function(acklab_embed target function base)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DBASE=${base}"
            "-DFILES=${ARGN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${function}"
    VERBATIM)
  set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# The same for every file below FOLDER.
function(acklab_embed_folder target function folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*")
  acklab_embed(${target} ${function} "${PROJECT_SOURCE_DIR}/${folder}" ${files})
endfunction()
