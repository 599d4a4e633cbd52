#pragma once

#include "app/render/program.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// On one body. Beyond this many, pins are left out first.
inline constexpr int most_highlights = 48;

/// The colour in sRGB, and how much of it covers the body's own.
glm::vec4 highlight_tint(Highlight::Kind kind);

/// Gives body.frag those of one body.
void set_highlights(const Program& program, std::vector<Highlight> highlights, int body);

}  // namespace pliant
