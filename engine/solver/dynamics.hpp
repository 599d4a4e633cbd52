#pragma once

#include <limits>

#include <utility>

#include "engine/contact/contact_table.hpp"
#include "engine/solver/cloth/sheet_kernels.hpp"
#include "engine/solver/contact_points.hpp"

#include "engine/solver/solid_kernels.hpp"
#include "engine/solver/solver.hpp"
#include "engine/solver/tally.hpp"

namespace pliant {

/// All of a Solver but its contacts and how it minimises a step's objective, which is, in the moves d of the
/// vertices, ½·Σ w·|d − goal|² + h²·Σ V·Ψ(F) + cloth + springs + contacts + friction. For an equilibrium, w
/// has no mass in it, and the objective has −h²·Σ m·gravity·d as well.
template <Executor Exec>
class Dynamics : public Solver {
 public:
  Dynamics(Exec& executor, const Model& scene, Layout&& laid_out)
      : exec(executor),
        model(scene),
        layout(std::move(laid_out)),
        vertices(exec.memory(), model, layout),
        solids(exec.memory(), model, layout, Exec::range_size, Exec::serial_ranges),
        sheets(exec.memory(), model, layout, Exec::range_size, Exec::serial_ranges),
        handles(model, layout),
        springs(exec.memory(), layout),
        clusters(exec.memory(), layout.cluster_vertices),
        goals(exec.memory(), layout.soft_vertices()),
        tally_(model, layout, solids.view().tiles.size + sheets.view().tiles.size),
        ledger_(layout),
        handle_motions_(exec.memory(), handles.count()),
        kept_velocities_(exec.memory(), layout.body_count() + 1),
        gravity_shares_(Buffer<float>::zeroed(exec.memory(), layout.body_count() + 1)),
        cluster_tallies_(Buffer<ClusterTally>::zeroed(exec.memory(), clusters.size())),
        tile_energies_(exec.memory(), std::ssize(tally_.tile_energies)),
        probes_(exec.memory(), tally_.probes),
        probe_ranges_(exec.memory(), probes_.size()),
        probe_results_(exec.memory(), probes_.size()),
        places_(exec.memory(), layout.place) {
    set_start_deformation();
    tally_energies();
    ledger_.open(tally_.energies({0, 0, 0}, 1));
  }

  void pull(std::span<const Pull> pulls) override {
    host_pulls_.clear();
    pulled_bodies_.clear();
    for (const auto& [vertex, target, weight, longest] : pulls) {
      const int place = layout.place[vertex];
      host_pulls_.push_back({split_position(target - layout.origin), place, static_cast<float>(weight),
                             static_cast<float>(longest)});
      if (pulled_bodies_.empty() || pulled_bodies_.back() != layout.body_of[place])
        pulled_bodies_.push_back(layout.body_of[place]);
    }
    pulls_.reserve(exec.memory(), std::ssize(host_pulls_));
    pulls_.upload(host_pulls_);
  }

  void forget_energy() final { ledger_.open({}); }

  [[nodiscard]] Handles& controls() override { return handles; }

  void archive(Archive& archive) override {
    handles.archive(archive);
    vertices.archive(archive);
    archive.keep(gravity_shares_);
    archive.keep(equilibria_);
    ledger_.archive(archive);
    if (archive.restores()) set_start_deformation();
  }

  [[nodiscard]] std::vector<glm::dvec3> positions() const override { return vertices.positions(); }
  [[nodiscard]] std::vector<glm::dvec3> velocities() const override {
    return equilibria_ > 0 ? std::vector(layout.place.size(), glm::dvec3(0)) : vertices.velocities();
  }

  void export_positions(Buffer<Float4>& target) const override {
    if (places_.size() == 0) return;
    exec.for_each(
        "step/export", static_cast<int>(places_.size()),
        ExportPositions{vertices.view().high, places_.span(), to_float4(layout.origin), target.span()});
    static_cast<void>(target.read());  // Waits.
  }

 protected:
  [[nodiscard]] ContactScope contact_scope() const {
    return {layout.cluster_vertices, layout.body_count() + 1, layout.bound,
            model.description.ground_height.has_value()};
  }

  void set_state(const State& state) {
    vertices.set_state(state);
    equilibria_ = 0;
    forget_energy();
    set_start_deformation();
  }

  /// An automatic reach starts short enough to hold no energy, but one that is given may not.
  void heed_first_contacts(const Settings& first, int contacts) {
    if (first.contact.dhat && contacts > 0) forget_energy();
  }

  void expect_gravity(const Settings& settings, const Findings& findings) {
    gravity_shares_.upload(
        tally_.gravity_shares(model, layout, handles, findings, settings.gravity, settings.substep()));
  }

  [[nodiscard]] ElasticTerm elastic_term(const Settings& settings, double time_step) const {
    const auto h = static_cast<float>(time_step);
    return {solids.view(), vertices.view().move, h,
            settings.quasistatic ? std::numeric_limits<float>::infinity() : h};
  }

  /// Sets the goals, and the prediction as the iterate.
  void begin_step(const Settings& settings, double time_step, std::span<const HandleMotion> aims) {
    handle_motions_.upload(aims);
    const std::vector<Float4> bends = handles.aimed_bends();
    bends_.reserve(exec.memory(), std::ssize(bends));
    if (!bends.empty()) bends_.upload(bends);
    // An equilibrium is expected to move on as far as the handles do; but the first took up the whole load,
    // and says nothing of the next. It leaves no speed behind.
    const double coasting = !settings.quasistatic ? (equilibria_ == 0 ? 1 : 0)
                            : equilibria_ > 1     ? handles.continuation()
                                                  : 0;
    const double inertia = settings.quasistatic ? 0 : 1;
    equilibria_ = settings.quasistatic ? std::min(equilibria_ + 1, 2) : 0;
    exec.for_each("step/predict", layout.vertex_count(),
                  Predict{vertices.view(), goals.span(), handle_motions_.span(),
                          bends.empty() ? Span<Float4>{} : bends_.span(), gravity_shares_.span(),
                          to_float4(inertia * time_step * time_step * settings.gravity),
                          static_cast<float>(coasting * time_step), static_cast<float>(inertia)});
    exec.for_each("step/pull", static_cast<int>(host_pulls_.size()),
                  AddPulls{pulls_.span(), vertices.view(), goals.span()});
  }

  /// Makes the safe move, at which the contacts have responded and the objective has this gradient.
  template <class Contacts>
  StepReport& end_step(const Settings& settings, double time_step, Span<Float4> gradient,
                       const Contacts& table) {
    const VertexView view = vertices.view();
    const ContactView contacts = table.view();
    const auto h = static_cast<float>(time_step);
    probe_ranges_.upload(tally_.probe_ranges(layout, table.count()));
    exec.for_ranges("step/tally", probe_ranges_.span(),
                    MeasureProbes{probes_.span(), view.holders, gradient, contacts, table.count(),
                                  springs.view(time_step), view.safe, probe_results_.span()});
    exec.for_ranges("step/tally", clusters.span(), TallyVertices{view, contacts, h, cluster_tallies_.span()});
    handles.end_step();
    probe_results_.request(tally_.probe_results);
    make_move(h, contacts, false);
    expect_gravity(settings, table.findings());
    tally_.write(report_, layout, handles, time_step);
    return report_;
  }

  /// After end_step(). A step that has spent its budget can leave more energy than the scene has ever had,
  /// and would then throw bodies about. So it is taken back, bit by bit, except for the common motion of
  /// free groups. make_safe() must turn the iterate into a safe move.
  template <class Contacts, class MakeSafe>
  void conserve_energy(const Settings& settings, double time_step, const Contacts& table,
                       const MakeSafe& make_safe) {
    const auto h = static_cast<float>(time_step);
    const auto energies = [&] { return tally_.energies(settings.gravity, time_step); };
    const bool driven =
        settings.quasistatic || handles.moved() || !host_pulls_.empty() || is_loaded(settings);
    // A retreat that hits something stops short, so the whole way is tried more than once.
    for (const float share : {0.2F, 0.2F, 0.4F, 0.5F, 0.5F, 0.75F, 1.0F, 1.0F, 1.0F, 1.0F}) {
      if (driven || report_.converged || !ledger_.is_overdrawn(energies())) break;
      kept_velocities_.upload(tally_.common_velocities(layout, handles, table.findings()));
      exec.for_each("safety/retreat", layout.vertex_count(),
                    Retreat{vertices.view(), kept_velocities_.span(), share * h});
      make_safe();
      make_move(h, table.view(), true);
    }
    const Energies last = energies();
    ledger_.book(last, driven);
    report_.kinetic_energy = settings.quasistatic ? 0 : last.kinetic;
    report_.elastic_energy = last.elastic;
    report_.contact_energy = last.contact;
    tally_.write_contacts(report_);
  }

  /// Whether the solver adds forces of its own that can do work.
  [[nodiscard]] virtual bool is_loaded(const Settings& /*settings*/) const { return false; }

  [[nodiscard]] std::span<const int> pulled_bodies() const { return pulled_bodies_; }

  template <class Contacts>
  [[nodiscard]] std::vector<glm::dvec3> points_of(const Contacts& table) const {
    return loaded_points(table.download(), layout, positions());
  }

  Exec& exec;
  const Model& model;
  const Layout layout;
  Vertices vertices;
  Solids solids;
  Sheets sheets;
  Handles handles;
  Springs springs;
  Buffer<Range> clusters;
  Buffer<Float4> goals;

 private:
  /// See FinishStep.
  void make_move(float time_step, const ContactView& contacts, bool amends) {
    exec.for_ranges("step/tally", contacts.by_cluster,
                    TallyContacts{contacts, vertices.view().safe, cluster_tallies_.span()});
    exec.for_each("step/finish", layout.vertex_count(), FinishStep{vertices.view(), time_step, amends});
    set_start_deformation();
    tally_energies();
  }

  void tally_energies() {
    exec.for_ranges("step/tally", clusters.span(), TallyMotion{vertices.view(), cluster_tallies_.span()});
    exec.for_ranges("step/tally", solids.view().tile_tets,
                    SumElasticEnergy{solids.view(), tile_energies_.span()});
    exec.for_ranges("step/tally", sheets.view().tile_facets,
                    SumClothEnergy{sheets.view(), tile_energies_.span(), solids.view().tiles.size});
    cluster_tallies_.request(tally_.clusters);
    tile_energies_.download(tally_.tile_energies);
  }

  void set_start_deformation() {
    exec.for_ranges("step/deformation", solids.view().tile_tets,
                    SetStartDeformation{solids.view(), vertices.view()});
    exec.for_ranges("step/deformation", sheets.view().tile_facets,
                    SetStartMotion{sheets.view(), vertices.view()});
    exec.for_each("step/deformation", springs.count(),
                  SetStartStretch{springs.view(0).springs, vertices.view()});
  }

  Tally tally_;
  EnergyLedger ledger_;
  StepReport report_;
  int equilibria_ = 0;  ///< How many of the last two steps were quasistatic.
  Buffer<AddPulls::Item> pulls_;
  std::vector<AddPulls::Item> host_pulls_;
  std::vector<int> pulled_bodies_;
  Buffer<HandleMotion> handle_motions_;
  Buffer<Float4> kept_velocities_, bends_;
  Buffer<float> gravity_shares_;
  Buffer<ClusterTally> cluster_tallies_;
  Buffer<float> tile_energies_;
  Buffer<Probe> probes_;
  Buffer<Range> probe_ranges_;
  Buffer<Float4> probe_results_;
  Buffer<int> places_;
};

}  // namespace pliant
