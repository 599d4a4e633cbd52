#pragma once

#include <algorithm>

#include "engine/solver/pd_cloth/host_tables.hpp"

namespace pliant {

/// Adds to a step's goals what only PD cloth has: see load_kernels.hpp.
template <Executor Exec>
class ClothLoads {
 public:
  ClothLoads(Exec& exec, const Model& model, const Layout& layout, const Sheets& sheets)
      : exec_(exec),
        origin_(layout.origin),
        inflated_(std::ranges::any_of(rest_pressures(model), [](float pressure) { return pressure != 0; })),
        body_facets_(exec.memory(), sheets.body_facets()),
        rest_pressures_(exec.memory(), rest_pressures(model)),
        pressures_(exec.memory(), rest_pressures(model)),
        forwarded_(Buffer<Float4>::zeroed(exec.memory(), layout.soft_vertices())) {}

  /// After the prediction.
  void apply(const DescentView& v, const Settings& settings, Span<float> reaches, double end_time) {
    const SheetView& sheets = v.cloth.sheets;
    exec_.for_each("step/loads", static_cast<int>(v.springs.springs.size),
                   DrawSeams{v.springs.springs, v.vertices, reaches, static_cast<float>(end_time)});
    if (inflated_)
      exec_.reduce("step/loads", body_facets_.span(),
                   FindPressures{sheets, rest_pressures_.span(), pressures_.span()});
    const bool blown = inflated_ || settings.air.density > 0;
    if (blown) {
      exec_.for_ranges("step/loads", sheets.tile_facets,
                       AddSurfaceForces{sheets, v.vertices, wind_at(settings.air, origin_, end_time),
                                        pressures_.span(), v.cloth.time_step});
    }
    exec_.for_each("step/loads", static_cast<int>(forwarded_.size()),
                   ShiftGoals{v.vertices, blown ? sheets.slots : SlotView{}, v.goals, forwarded_.span(),
                              v.cloth.time_step, static_cast<float>(settings.residual_forwarding)});
  }

  /// At the safe move that ends a step.
  void forward_residual(const DescentView& v, Span<Range> clusters) {
    exec_.for_ranges("step/loads", clusters, KeepResidual{v, forwarded_.span()});
  }

  void forget() { forwarded_.clear(); }
  void archive(Archive& archive) { archive.keep(forwarded_); }

 private:
  Exec& exec_;
  glm::dvec3 origin_;
  bool inflated_;
  Buffer<Range> body_facets_;
  Buffer<float> rest_pressures_, pressures_;
  Buffer<Float4> forwarded_;
};

}  // namespace pliant
