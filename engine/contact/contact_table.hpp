#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "engine/compute/archive.hpp"
#include "engine/compute/executor.hpp"
#include "engine/contact/contact_kernels.hpp"
#include "engine/contact/findings.hpp"

namespace pliant {

/// The bodies of a scene, as detection needs to know them.
struct ContactScope {
  std::vector<Range> clusters;  ///< They divide the soft vertices.
  int bodies;                   ///< With the ground.
  std::vector<unsigned> links;  ///< Those that hold without any contact.
  bool ground;
};

/// The present contacts, however they were found: in the order of their keys, and listed by cluster and
/// vertex.
template <Executor Exec>
class ContactTable {
 public:
  /// first_key(vertex) is the least key of a contact that belongs to that vertex or a later one.
  template <class FirstKey>
  ContactTable(Exec& exec, const ContactScope& scope, const FirstKey& first_key)
      : exec_(exec),
        lasting_links_(scope.links),
        body_findings_(exec.memory(), scope.bodies),
        links_(exec.memory(), scope.links),
        by_cluster_(exec.memory(), std::ssize(scope.clusters)),
        by_vertex_(exec.memory(), scope.clusters.empty() ? 0 : scope.clusters.back().end) {
    std::vector<Key> first_keys = {0};
    for (const Range& cluster : scope.clusters) first_keys.push_back(first_key(cluster.end));
    first_keys_ = Buffer<Key>(exec.memory(), first_keys);
    forget();
  }

  /// Leaves no contacts.
  const Findings& forget() {
    count_ = 0;
    by_cluster_.clear();
    by_vertex_.clear();
    reset_findings();
    return findings_;
  }

  void remember_loads(Span<Float4> moves, bool harden) {
    exec_.for_each("contact/remember", count_, RememberLoads{contacts_.span(), moves, harden});
  }

  void carry_over(Span<Float4> moves, bool rough = false) {
    exec_.for_each("contact/carry over", count_, CarryOver{contacts_.span(), moves, rough});
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }

  [[nodiscard]] std::vector<Contact> download() const {
    std::vector<Contact> contacts(count_);
    if (count_ > 0) contacts_.download(contacts);
    return contacts;
  }

  /// Its buffers move only when there are more contacts than they have room for.
  [[nodiscard]] ContactView view() const {
    return {contacts_.span(), responses_.span(), by_cluster_.span(), by_vertex_.span(), corners_.span()};
  }

 protected:
  [[nodiscard]] ContactList list() const { return {contacts_.span(), keys_.span(), count_}; }
  [[nodiscard]] FindingsView findings_view() const { return {body_findings_.span(), links_.span()}; }

  /// Makes room for kernels to write a new list and its findings, and returns the old list.
  ContactList begin_list(int count) {
    // A copy and not a swap, so that recorded loops find the contacts where they were.
    other_contacts_.reserve(exec_.memory(), count_);
    other_contacts_.copy_from(contacts_, count_);
    std::swap(keys_, other_keys_);
    const ContactList before{other_contacts_.span(), other_keys_.span(), std::exchange(count_, count)};
    contacts_.reserve(exec_.memory(), count);
    keys_.reserve(exec_.memory(), count);
    reset_findings();
    body_findings_.upload(findings_.bodies);
    links_.upload(findings_.links);
    return before;
  }

  const Findings& end_list(bool clear) {
    index();
    findings_.clear = clear;
    body_findings_.request(findings_.bodies);
    links_.download(findings_.links);
    return findings_;
  }

  /// Between steps, when only what the contacts remember matters.
  void archive_list(Archive& archive) {
    archive.keep(count_);
    contacts_.reserve(exec_.memory(), count_);
    keys_.reserve(exec_.memory(), count_);
    archive.keep(contacts_, count_);
    archive.keep(keys_, count_);
    archive.keep(findings_.bodies);
    archive.keep(findings_.links);
  }

 private:
  void reset_findings() {
    findings_.clear = true;
    findings_.bodies.assign(body_findings_.size(), {1, 1, huge});
    findings_.links = lasting_links_;
  }

  /// Lists the contacts by cluster and by vertex.
  void index() {
    const auto soft_vertices = static_cast<int>(by_vertex_.size());
    const int corners = 4 * count_;
    responses_.reserve(exec_.memory(), count_);
    corners_.reserve(exec_.memory(), corners);
    corner_keys_.reserve(exec_.memory(), corners);
    spare_keys_.reserve(exec_.memory(), corners);
    exec_.for_each("narrow phase/index", static_cast<int>(by_cluster_.size()),
                   GroupByCluster{keys_.span(), count_, first_keys_.span(), by_cluster_.span()});
    exec_.for_each("narrow phase/index", count_,
                   NameCorners{contacts_.span(), soft_vertices, corner_keys_.span()});
    exec_.sort(corner_keys_, spare_keys_, corners, 32,
               32 + static_cast<int>(std::bit_width(static_cast<unsigned>(soft_vertices))));
    by_vertex_.clear();
    exec_.for_each("narrow phase/index", corners, GroupByVertex{corner_keys_.span(), corners, view()});
  }

  Exec& exec_;
  std::vector<unsigned> lasting_links_;
  Buffer<BodyFindings> body_findings_;
  Buffer<unsigned> links_;
  Findings findings_;

  int count_ = 0;
  Buffer<Contact> contacts_, other_contacts_;
  Buffer<Key> keys_, other_keys_;
  Buffer<Response> responses_;
  Buffer<Key> first_keys_, corner_keys_, spare_keys_;
  Buffer<Range> by_cluster_, by_vertex_;
  Buffer<int> corners_;
};

}  // namespace pliant
