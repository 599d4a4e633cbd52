#include "app/render/headless_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <glad/gl.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace pliant {
namespace {

[[noreturn]] void fail(const std::string& cause) {
  throw std::runtime_error("cannot draw without a display: " + cause +
                           "; install a GPU's driver, or Mesa with `apt install libegl1 libgl1-mesa-dri`");
}

/// The library is never unloaded, as drivers leave threads and exit handlers behind.
GLADapiproc address_of(const char* function) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW);
  if (!library) fail("libEGL.so.1 is missing");
  return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"))(function);
}

#define PLIANT_EGL(function) reinterpret_cast<decltype(&(function))>(address_of(#function))

/// Every device, and then Mesa's platform without one.
std::vector<EGLDisplay> candidate_displays() {
  const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(address_of("eglQueryDevicesEXT"));
  const auto display_of =
      reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(address_of("eglGetPlatformDisplayEXT"));
  if (!display_of) return {};
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices) query_devices(devices.size(), devices.data(), &count);
  std::vector<EGLDisplay> displays;
  for (int i = 0; i < count; ++i)
    displays.push_back(display_of(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  displays.push_back(display_of(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  return displays;
}

/// Null if the display has none.
std::shared_ptr<void> make_core_context(EGLDisplay display) {
  // By default only configurations for windows are offered, and there are none here.
  constexpr std::array<EGLint, 5> wanted_config{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                                EGL_OPENGL_BIT, EGL_NONE};
  constexpr std::array<EGLint, 7> wanted_context{EGL_CONTEXT_MAJOR_VERSION,
                                                 3,
                                                 EGL_CONTEXT_MINOR_VERSION,
                                                 3,
                                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                 EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  PLIANT_EGL(eglChooseConfig)(display, wanted_config.data(), &config, 1, &count);
  if (count == 0 || !PLIANT_EGL(eglBindAPI)(EGL_OPENGL_API)) return nullptr;
  EGLContext context = PLIANT_EGL(eglCreateContext)(display, config, EGL_NO_CONTEXT, wanted_context.data());
  if (context == EGL_NO_CONTEXT) return nullptr;
  return {context, [display](EGLContext own) {
            PLIANT_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            PLIANT_EGL(eglDestroyContext)(display, own);
          }};
}

}  // namespace

HeadlessContext::HeadlessContext() {
  for (EGLDisplay display : candidate_displays()) {
    if (display == EGL_NO_DISPLAY || !PLIANT_EGL(eglInitialize)(display, nullptr, nullptr)) continue;
    context_.reset();
    display_ = {display, PLIANT_EGL(eglTerminate)};
    context_ = make_core_context(display);
    if (context_ && PLIANT_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_.get()) &&
        gladLoadGL(address_of))
      return;
  }
  fail("EGL has no driver with OpenGL 3.3");
}

}  // namespace pliant
