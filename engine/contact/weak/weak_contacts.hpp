#pragma once

#include "engine/contact/contact_table.hpp"
#include "engine/contact/weak/weak_kernels.hpp"
#include "engine/contact/weak/weak_plan.hpp"

namespace pliant {

/// Contacts as weak constraints: one-sided springs between points and triangles. They stop no motion, so
/// surfaces may overlap, from the start too, and are pushed apart. In their Findings, `nearest` is one less
/// the deepest overlap, in edges.
template <Executor Exec>
class WeakContacts : public ContactTable<Exec> {
  using Table = ContactTable<Exec>;

 public:
  WeakContacts(Exec& exec, const ContactScope& scope, const WeakPlan& plan, Span<Float4> rest)
      : Table(exec, scope, [](int vertex) { return Key(vertex) << 32U; }),
        exec_(exec),
        ground_(scope.ground),
        rest_(rest),
        host_bodies_(plan.bodies),
        triangles_(exec.memory(), plan.triangles),
        tree_(exec.memory(), plan.tree),
        points_(exec.memory(), plan.points),
        fans_(exec.memory(), plan.fans),
        bodies_(exec.memory(), plan.bodies),
        exempt_(exec.memory(), plan.exempt),
        starts_(exec.memory(), rest.size),
        ends_(exec.memory(), rest.size),
        touches_(exec.memory(), touches_per_point * points_.size()),
        keys_(exec.memory(), touches_.size()),
        spare_(exec.memory(), touches_.size()),
        searched_(Buffer<Float4>::zeroed(exec.memory(), points_.size())),
        strayed_(exec.memory(), 1),
        queued_(exec.memory(), 1) {
    forget();
  }

  /// Looks for a rest shape that overlaps itself.
  void inspect_rest() {
    WeakSurface at_rest = surface();
    at_rest.path = {{rest_, rest_}};
    tree_.fit(exec_, triangles_.span(), at_rest.path);
    exec_.for_each("narrow phase/search", point_count(), FindBuried{at_rest});
  }

  const Findings& forget() {
    touches_.upload(std::vector<Touch>(touches_.size(), {{0, 0, 0, 0}, no_triangle, 0, -1, 1}));
    return Table::forget();
  }

  /// See WeakBody.
  void describe_bodies(std::span<const int> tangled, std::span<const int> driven) {
    for (std::size_t body = 0; body < tangled.size(); ++body) {
      host_bodies_[body].tangled = tangled[body];
      host_bodies_[body].driven = driven[body];
    }
    bodies_.upload(host_bodies_);
  }

  /// Replaces the contacts with those at the iterate. Only a `thorough` search finds a point that is inside a
  /// body without having been seen to enter it. The first of each step must be one.
  const Findings& detect(const WeakInputs& inputs, bool thorough) {
    thickness_ = inputs.thickness;
    exec_.for_each("broad phase/reference", static_cast<int>(rest_.size), MarkEnds{inputs, surface().path});
    tree_.fit(exec_, triangles_.span(), surface().path);
    strayed_.clear();
    exec_.for_each("broad phase/strays", point_count(),
                   FindMovedPoints{surface(), searched_.span(), strayed_.span()});
    queued_.clear();
    exec_.for_each("narrow phase/search", point_count(),
                   FindTouches{surface(),
                               touches_.span(),
                               {keys_.span(), queued_.span()},
                               searched_.span(),
                               strayed_.span(),
                               thickness_,
                               ground_,
                               thorough});
    const auto count = static_cast<int>(queued_.read());
    if (count == 0) return Table::forget();

    exec_.sort(keys_, spare_, count, 0, 32 + static_cast<int>(std::bit_width(static_cast<Key>(rest_.size))));
    const ContactList before = Table::begin_list(count);
    exec_.for_each("narrow phase/linearise", count,
                   MakeWeakContacts{surface(), inputs, touches_.span(), keys_.span(), before, Table::list(),
                                    Table::findings_view()});
    return Table::end_list(true);
  }

  [[nodiscard]] ContactView view() const {
    ContactView view = Table::view();
    view.weak = true;
    view.thickness = thickness_;
    return view;
  }

  void archive(Archive& archive) {
    archive.keep(touches_);
    Table::archive_list(archive);
    if (archive.restores() && Table::count() == 0)
      Table::forget();  // The next step may begin without a search.
  }

 private:
  [[nodiscard]] int point_count() const { return static_cast<int>(points_.size()); }

  [[nodiscard]] WeakSurface surface() const {
    return {tree_.view(),
            triangles_.span(),
            points_.span(),
            fans_.span(),
            bodies_.span(),
            exempt_.span(),
            {{starts_.span(), ends_.span()}},
            rest_};
  }

  Exec& exec_;
  bool ground_;
  Span<Float4> rest_;
  float thickness_ = 0;
  std::vector<WeakBody> host_bodies_;
  Buffer<Primitive> triangles_;
  BoxTree tree_;
  Buffer<SurfacePoint> points_;
  Buffer<int> fans_;
  Buffer<WeakBody> bodies_;
  Buffer<unsigned> exempt_;
  Buffer<Float4> starts_, ends_;
  Buffer<Touch> touches_;
  Buffer<Key> keys_, spare_;
  Buffer<Float4> searched_;
  Buffer<unsigned> strayed_;
  Buffer<unsigned long long> queued_;
};

}  // namespace pliant
