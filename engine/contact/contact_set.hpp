#pragma once

#include <utility>
#include <vector>

#include "engine/contact/broad_phase.hpp"
#include "engine/contact/contact_table.hpp"
#include "engine/contact/narrow_kernels.hpp"

namespace pliant {

/// What detection needs besides a path.
struct ContactInputs {
  Span<Float4> rest;
  Span<Float4> moves;    ///< Since the start of the step, to the end of the path.
  Span<Float4> freedom;  ///< 1 for each coordinate that the solver may change, else 0.
  ContactLaw law;
};

/// Checks paths for collisions, and keeps the contacts that they lead to.
template <Executor Exec>
class ContactSet : public ContactTable<Exec> {
  using Table = ContactTable<Exec>;

 public:
  /// `vertex_count` includes the ground's.
  ContactSet(Exec& exec, const ContactScope& scope, const Surface& surface, int vertex_count)
      : Table(exec, scope,
              [&](int vertex) {
                return Key(primitives_before(surface, vertex)) << std::bit_width(surface.primitives.size());
              }),
        exec_(exec),
        broad_(exec, surface, vertex_count, scope.ground),
        bodies_(exec.memory(), scope.bodies),
        any_hit_(exec.memory(), 1) {}

  void describe_bodies(std::span<const BodyContact> bodies) { bodies_.upload(bodies); }
  /// See BroadPhase.
  void set_allowance(const std::vector<Float4>& allowance) { broad_.set_allowance(allowance); }

  /// Replaces the contacts with those of this path.
  const Findings& detect(const Path& path, const ContactInputs& inputs) {
    broad_.update(path, inputs.rest);
    const auto [count, clear] = judge(path, Table::list());
    if (count == 0) return Table::forget();

    const ContactList before = Table::begin_list(count);
    choices_.reserve(exec_.memory(), count);
    exec_.for_each(
        "narrow phase/list", broad_.count(),
        ListChosen{judgements(), broad_.keys().span(), before, Table::list().keys, choices_.span()});
    exec_.for_each(
        "narrow phase/linearise", count,
        Linearise{choices_.span(), broad_.pairs(), judgements(), broad_.names(), path, inputs.moves,
                  inputs.freedom, bodies_.span(), inputs.law, before, Table::list(), Table::findings_view()});
    return Table::end_list(clear);
  }

  void archive(Archive& archive) {
    broad_.archive(archive);

    Table::archive_list(archive);
  }

 private:
  [[nodiscard]] Judgements judgements() const {
    return {judgements_.span(), chosen_.span(), any_hit_.span()};
  }

  /// Returns how many candidates become contacts, and whether none is hit.
  std::pair<int, bool> judge(const Path& path, const ContactList& before) {
    const int candidates = broad_.count();
    if (candidates == 0) return {0, true};
    judgements_.reserve(exec_.memory(), candidates);
    chosen_.reserve(exec_.memory(), candidates + 1);
    any_hit_.clear();
    exec_.memory().zero(chosen_.span().run(candidates, 1), sizeof(int));
    exec_.for_each("narrow phase/judge", candidates, JudgePairs{broad_.pairs(), path, judgements()});
    exec_.for_each("narrow phase/keep", before.count,
                   KeepContacts{before, broad_.keys().span(), candidates, judgements()});
    exec_.scan(chosen_, candidates + 1);
    unsigned any_hit = 0;
    any_hit_.request({&any_hit, 1});
    const int count = chosen_.read(candidates);
    return {count, any_hit == 0};
  }

  Exec& exec_;
  BroadPhase<Exec> broad_;
  Buffer<BodyContact> bodies_;
  Buffer<Judgement> judgements_;
  Buffer<int> chosen_;
  Buffer<unsigned> any_hit_;
  Buffer<Choice> choices_;
};

}  // namespace pliant
