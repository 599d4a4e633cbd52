#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <glm/vec3.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "engine/output_files.hpp"

// The extension `pliant._core`, which python/pliant/ wraps. Arrays cross as bytes, so that one build serves
// every version of NumPy.
namespace pliant::python {

namespace py = pybind11;

using WithoutGil = py::call_guard<py::gil_scoped_release>;
using Triple = std::array<double, 3>;

inline glm::dvec3 to_vector(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }

template <class T>
py::bytearray to_bytes(const std::vector<T>& values) {
  const std::string_view bytes = raw_bytes(std::span(values));
  return {bytes.data(), bytes.size()};
}

void bind_scene(py::module_& module);
void bind_simulation(py::module_& module);

}  // namespace pliant::python
