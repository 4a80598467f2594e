# What the build needs. ./acklab and tests/run install it; see docs/development.md.
name: acklab
channels:
  - conda-forge
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja
  - ccache
  - imgui=1.92.3
  - implot=0.17
  - glfw=3.5
  - libgl-devel
  - libsqlite=3.54
  - libarrow=25.0.*=*cpu
  - libparquet=25.0.*=*cpu
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - cli11=2.7
  - fmt=12.2
  - lua=5.4
  - libpng=1.6
  - zlib
  - catch2=3.16
  - curl
  - font-ttf-ibm-plex-sans
  - font-ttf-source-code-pro
