#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pliant {

/// The statements of an OBJ file that give geometry, in a form that tinyobjloader cannot misread.
struct CheckedObj {
  std::string text;             ///< Well-formed `v`, `vt` and `f` statements, one to a line.
  std::vector<int> face_lines;  ///< The line of the file on which each face starts.
};

/// tinyobjloader reads what it can of a line and reports success, so this comes first. Throws InputError,
/// which starts with `file_name` and the line.
CheckedObj check_obj_syntax(std::string_view text, std::string_view file_name);

}  // namespace pliant
