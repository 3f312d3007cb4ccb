# The limn-io library: reading scenes, models and maps, and writing pictures and clips.
set(io_modules assimp stb libisal libturbojpeg libexif libgif libwebpdemux OpenEXR)
pkg_check_modules(LIMN_IO REQUIRED IMPORTED_TARGET ${io_modules})

limn_sources(sources src/import src/load src/edit src/headless src/encode)
add_library(limn-io ${sources})
add_library(limn::io ALIAS limn-io)
target_include_directories(limn-io PRIVATE src ${LIMN_CGLM_INCLUDE_DIRS})
target_link_libraries(limn-io PUBLIC limn PRIVATE PkgConfig::LIMN_IO PkgConfig::LIMN_CORE)
