file(GLOB cuda_sources CONFIGURE_DEPENDS *.cu)
file(GLOB host_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER host_sources EXCLUDE REGEX "/no_cuda\\.cpp$")

if(PLIANT_HAS_CUDA)
  add_library(pliant_gpu STATIC ${cuda_sources} ${host_sources})
  target_compile_options(pliant_gpu PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${PLIANT_CUDA_OPTIONS}>")
  # A static runtime and no libcuda: the program starts on machines without a driver.
  target_link_libraries(pliant_gpu PRIVATE CUDA::cudart_static)
  # A machine with nvcc still compiles and lints what the others use.
  add_library(pliant_no_cuda OBJECT no_cuda.cpp)
  target_link_libraries(pliant_no_cuda PRIVATE pliant::engine)
else()
  add_library(pliant_gpu STATIC no_cuda.cpp)
endif()
target_link_libraries(pliant_gpu PUBLIC pliant::engine)
