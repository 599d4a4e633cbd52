#pragma once

#include <array>
#include <string_view>

// Every energy in models/: its enumerator, its type, and its name in scene files.
#define PLIANT_MATERIAL_MODELS(MODEL)                               \
  MODEL(arap, Arap, "arap")                                         \
  MODEL(corotated, Corotated, "corotated")                          \
  MODEL(neo_hookean, NeoHookean, "neo-hookean")                     \
  MODEL(stable_neo_hookean, StableNeoHookean, "stable-neo-hookean") \
  MODEL(smith_neo_hookean, SmithNeoHookean, "smith-neo-hookean")

namespace pliant {

#define PLIANT_ENUMERATOR(enumerator, Type, name) enumerator,
enum class MaterialModel { PLIANT_MATERIAL_MODELS(PLIANT_ENUMERATOR) };
#undef PLIANT_ENUMERATOR

#define PLIANT_NAME(enumerator, Type, name) name,
inline constexpr auto material_model_names =
    std::to_array<std::string_view>({PLIANT_MATERIAL_MODELS(PLIANT_NAME)});
#undef PLIANT_NAME

}  // namespace pliant
