#pragma once

#include "engine/scene/description.hpp"

// A body's `material` table. Each reader refuses the keys of the other kind of body. They throw InputError.
namespace pliant {

class TableReader;

MaterialDescription read_material(const TableReader& material);
FabricDescription read_fabric(const TableReader& material);

}  // namespace pliant
