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
        air_origin_(layout.origin),
        inflated_(std::ranges::any_of(rest_pressures(model), [](float pressure) { return pressure != 0; })),
        sewn_(std::ranges::any_of(layout.springs,
                                  [](const Layout::Spring& spring) { return spring.closing_time >= 0; })),
        body_facets_(exec.memory(), sheets.body_facets()),
        rest_pressures_(exec.memory(), rest_pressures(model)),
        pressures_(exec.memory(), rest_pressures(model)),
        reaches_(exec.memory(), layout.body_count() + 1),
        forwarded_(Buffer<Float4>::zeroed(exec.memory(), layout.soft_vertices())) {}

  /// After the prediction.
  void apply(const DescentView& v, const Settings& settings, std::span<const float> reaches,
             double end_time) {
    if (v.springs.springs.size > 0) reaches_.upload(reaches);
    const SheetView& sheets = v.cloth.sheets;
    exec_.for_each("step/loads", static_cast<int>(v.springs.springs.size),
                   DrawSeams{v.springs.springs, v.vertices, reaches_.span(), static_cast<float>(end_time)});
    if (inflated_)
      exec_.for_ranges("step/loads", body_facets_.span(),
                       FindPressures{sheets, rest_pressures_.span(), pressures_.span()});
    air_origin_ -= static_cast<double>(v.cloth.time_step) * settings.air.wind;
    const bool blown = inflated_ || settings.air.density > 0;
    if (blown) {
      exec_.for_ranges("step/loads", sheets.tile_facets,
                       AddSurfaceForces{sheets, v.vertices, wind_at(settings.air, air_origin_),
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

  [[nodiscard]] bool can_do_work(const Settings& settings) const {
    return inflated_ || sewn_ || settings.residual_forwarding > 0 ||
           (settings.air.density > 0 && settings.air.wind != glm::dvec3(0));
  }

  void forget() { forwarded_.clear(); }
  void archive(Archive& archive) {
    archive.keep(forwarded_);
    archive.keep(air_origin_);
  }

 private:
  Exec& exec_;
  glm::dvec3 air_origin_;  ///< Where the air that is at the Layout's origin started.
  bool inflated_, sewn_;
  Buffer<Range> body_facets_;
  Buffer<float> rest_pressures_, pressures_, reaches_;
  Buffer<Float4> forwarded_;
};

}  // namespace pliant
