# The conda package, for rattler-build. app/package/build runs it. Versions follow environment.yml.
package:
  name: acklab
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - cmake -S . -B package-build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX" -DACKLAB_TESTS=OFF -DACKLAB_INSTALL_LIBRARIES=OFF
    - cmake --build package-build --parallel "$CPU_COUNT"
    - cmake --install package-build

requirements:
  build:
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.28.*
    - cmake 4.4.*
    - ninja
  host:
    - imgui 1.92.3.*
    - implot 0.17.*
    - glfw 3.5.*
    - libgl-devel
    - libsqlite 3.54.*
    - libarrow 25.0.* *cpu
    - libparquet 25.0.* *cpu
    - tomlplusplus 3.3.*
    - nlohmann_json 3.12.*
    - cli11 2.7.*
    - fmt 12.2.*
    - lua 5.4.*
    - libpng 1.6.*
    - zlib
    - font-ttf-ibm-plex-sans
    - font-ttf-source-code-pro
  run:
    # Sizes of Parquet files, which lessons and scenarios state, are those of this release.
    - libparquet 25.0.* *cpu
    # They are compiled in; their packages bring their licences.
    - font-ttf-ibm-plex-sans
    - font-ttf-source-code-pro

tests:
  - script:
      - acklab --version
      - acklab test three-faults small-files

about:
  summary: A deterministic simulator and teaching lab for delivery semantics
  license: MIT
  license_file: LICENSE
