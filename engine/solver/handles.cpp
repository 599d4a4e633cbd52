#include "engine/solver/handles.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <utility>

#include "engine/solver/vertices.hpp"

namespace pliant {

namespace {

/// Extrapolating further would magnify the last step's error too much.
constexpr double most_continuation = 2;

/// A collider is to be felt by the finest body that it may push.
double edge_for(const Layout& layout, int held) {
  double edge = layout.bodies[held].scale.edge;
  for (int body = 0; body < layout.body_count() && !layout.is_soft(held); ++body) {
    if (layout.is_soft(body)) edge = std::min(edge, layout.bodies[body].scale.edge);
  }
  return edge;
}

glm::dvec3 bend_at(std::span<const glm::dvec3> bend, std::size_t vertex) {
  return bend.empty() ? glm::dvec3(0) : bend[vertex];
}

}  // namespace

Handles::Handles(const Model& model, const Layout& layout)
    : model_(model), origin_(layout.origin), held_(model.bodies.size()) {
  constexpr double unlimited = std::numeric_limits<double>::infinity();
  for (const Handle& handle : model.handles) {
    double radius = 0;
    for (const int vertex : handle.vertices) {
      radius =
          std::max(radius, glm::distance(model.bodies[handle.body].mesh.positions[vertex], handle.pivot));
    }
    tracks_.push_back({handle.body, handle.pivot, radius, edge_for(layout, handle.body), unlimited});
    held_[handle.body] = 1;
  }
  for (int body = 0; body < layout.body_count(); ++body) {
    if (!layout.is_soft(body)) tracks_.push_back({body, origin_, 0, edge_for(layout, body), unlimited});
    first_bends_.push_back(layout.bodies[body].vertices.begin - layout.soft_vertices());
  }
  first_bends_.push_back(layout.vertex_count() - layout.soft_vertices());
}

void Handles::shift(int body, const glm::dvec3& by) {
  held_[body] = 1;
  for (Track& track : tracks_) {
    if (track.body == body) track.shift = by;
  }
}

void Handles::offset(int handle, const glm::dvec3& move, const glm::dvec3& turn) {
  tracks_[handle].offset.move = move * glm::dvec3(description(handle)->axes);
  tracks_[handle].offset.turn = glm::radians(turn);
}

void Handles::bend(int body, std::span<const glm::dvec3> by) {
  held_[body] = 1;
  for (Track& track : tracks_) {
    if (track.body == body) track.offset.bend.assign(by.begin(), by.end());
  }
}

void Handles::take_over(const Handles& earlier, std::span<const int> origins) {
  for (int handle = 0; handle < count(); ++handle) {
    Track& track = tracks_[handle];
    for (int other = 0; other < earlier.count(); ++other) {
      Track before = earlier.tracks_[other];
      const HandleDescription* own = description(handle);
      const HandleDescription* its = earlier.description(other);
      if (before.body != origins[track.body] || (own && its ? own->name != its->name : own != its)) continue;
      held_[track.body] |= earlier.held_[before.body];
      before.body = track.body;
      before.pivot = track.pivot;
      before.radius = track.radius;
      before.edge = track.edge;
      track = before;
    }
  }
}

const HandleDescription* Handles::description(int handle) const {
  return handle < std::ssize(model_.handles) ? &model_.handles[handle].description : nullptr;
}

Handles::Pose Handles::wanted_pose(int handle, double time) const {
  Pose pose = description(handle) ? keyed_pose(*description(handle), time) : Pose{};
  const Track& track = tracks_[handle];
  pose.move += track.shift + track.offset.move;
  pose.turn += track.offset.turn;
  pose.bend = track.offset.bend;
  return pose;
}

Handles::Pose Handles::between(const Pose& a, const Pose& b, double share) {
  if (share == 1) return b;
  Pose pose{a.move + share * (b.move - a.move), a.turn + share * (b.turn - a.turn)};
  for (std::size_t vertex = 0; vertex < std::max(a.bend.size(), b.bend.size()); ++vertex) {
    const glm::dvec3 from = bend_at(a.bend, vertex);
    pose.bend.push_back(from + share * (bend_at(b.bend, vertex) - from));
  }
  return pose;
}

Handles::Pose Handles::keyed_pose(const HandleDescription& handle, double time) {
  Pose before;
  double time_before = 0;
  for (const HandleKey& key : handle.keys) {
    const Pose pose{key.move * glm::dvec3(handle.axes), glm::radians(key.turn)};
    if (time < key.time) return between(before, pose, (time - time_before) / (key.time - time_before));
    before = pose;
    time_before = key.time;
  }
  return before;
}

double Handles::Track::distance(const Pose& a, const Pose& b) const {
  double bent = 0;
  for (std::size_t vertex = 0; vertex < std::max(a.bend.size(), b.bend.size()); ++vertex)
    bent = std::max(bent, glm::distance(bend_at(a.bend, vertex), bend_at(b.bend, vertex)));
  return glm::distance(a.move, b.move) + radius * glm::distance(a.turn, b.turn) + bent;
}

PerBody<HandleMotion> Handles::aim(double time) {
  for (int handle = 0; handle < count(); ++handle) {
    Track& track = tracks_[handle];
    const Pose wanted = wanted_pose(handle, time);
    const double allowed = std::min(track.distance(track.wanted, wanted) + track.edge, track.speed_limit);
    const double way = track.distance(track.reached, wanted);
    track.wanted = wanted;
    track.aimed = between(track.reached, wanted, way > allowed ? allowed / way : 1);
    track.safe_share = 0;
    track.share = 1;
  }
  return motions();
}

PerBody<HandleMotion> Handles::aim(double time, double share) {
  aim(time);
  for (Track& track : tracks_) track.aimed = between(track.reached, track.wanted, share);
  return motions();
}

int Handles::steps_needed(double time, int most) const {
  const auto is_foreseen = [&](const Track& track, double steps) {
    const Pose aimed =
        between(track.reached, wanted_pose(static_cast<int>(&track - tracks_.data()), time), 1 / steps);
    const auto is_near = [&](double repeats) {
      return track.distance(between(track.earlier, track.reached, 1 + repeats), aimed) <= track.edge;
    };
    return is_near(0) || is_near(1) || is_near(most_continuation);
  };
  int steps = 1;
  while (steps < most &&
         !std::ranges::all_of(tracks_, [&](const Track& track) { return is_foreseen(track, steps); }))
    ++steps;
  return steps;
}

PerBody<HandleMotion> Handles::motions() const {
  PerBody<HandleMotion> motions;
  for (const Track& track : tracks_) {
    const double angle = glm::length(track.aimed.turn);
    const glm::dmat3 identity(1);
    const glm::dmat3 turn =
        (angle > 0 ? glm::mat3_cast(glm::angleAxis(angle, track.aimed.turn / angle)) : identity) - identity;
    const SplitPosition pivot = split_position(track.pivot - origin_);
    motions.push_back({{to_float4(turn[0]), to_float4(turn[1]), to_float4(turn[2])},
                       to_float4(track.aimed.move),
                       pivot.high,
                       pivot.low});
  }
  return motions;
}

std::vector<Float4> Handles::aimed_bends() const {
  std::vector<Float4> bends;
  // Backwards, as a collider's own handle has only what the model's leave.
  for (int handle = count() - 1; handle >= 0; --handle) {
    const std::vector<glm::dvec3>& bend = tracks_[handle].aimed.bend;
    if (bend.empty()) continue;
    bends.resize(first_bends_.back());
    const auto own = bends.begin() + first_bends_[tracks_[handle].body];
    if (description(handle) == nullptr) {
      std::ranges::transform(bend, own, [](const glm::dvec3& by) { return to_float4(by); });
    } else {
      for (const int vertex : model_.handles[handle].vertices) own[vertex] = to_float4(bend[vertex]);
    }
  }
  return bends;
}

double Handles::continuation() const {
  double along = 0;
  double last = 0;
  for (const Track& track : tracks_) {
    const glm::dvec3 move = track.reached.move - track.earlier.move;
    const glm::dvec3 turn = track.reached.turn - track.earlier.turn;
    const double leverage = track.radius * track.radius;
    along += glm::dot(move, track.aimed.move - track.reached.move) +
             leverage * glm::dot(turn, track.aimed.turn - track.reached.turn);
    last += glm::dot(move, move) + leverage * glm::dot(turn, turn);
  }
  return last > 0 ? std::clamp(along / last, 0.0, most_continuation) : 0;
}

void Handles::shorten(int handle, double share) {
  Track& track = tracks_[handle];
  if (share < 1) track.share = track.safe_share + share * (track.share - track.safe_share);
}

void Handles::hold_back(int body, double share) {
  for (int handle = 0; handle < count(); ++handle) {
    if (tracks_[handle].body != body) continue;
    shorten(handle, share);
    tracks_[handle].held_back = true;
  }
}

void Handles::accept_move() {
  for (Track& track : tracks_) track.safe_share = track.share;
}

void Handles::end_step() {
  for (Track& track : tracks_) {
    const double tried = track.distance(track.reached, track.aimed);
    const bool slowed = std::exchange(track.held_back, false) && track.safe_share < 0.5 && tried > 0;
    track.speed_limit = slowed ? std::max(tried / 4, track.edge / 1024) : 2 * track.speed_limit;
    track.earlier = std::exchange(track.reached, between(track.reached, track.aimed, track.safe_share));
  }
}

void Handles::archive(Archive& archive) {
  const auto keep = [&](auto&... values) { (archive.keep(values), ...); };
  for (Track& track : tracks_) {
    keep(track.speed_limit, track.shift, track.safe_share, track.share, track.held_back);
    for (Pose* pose : {&track.offset, &track.earlier, &track.reached, &track.aimed, &track.wanted})
      keep(pose->move, pose->turn, pose->bend);
  }
  keep(held_);
}

bool Handles::moved() const {
  return std::ranges::any_of(
      tracks_, [](const Track& track) { return track.distance(track.earlier, track.reached) > 0; });
}

double Handles::bent_lag() const {
  double largest = 0;
  for (int handle = 0; handle < count(); ++handle) {
    if (!tracks_[handle].wanted.bend.empty()) largest = std::max(largest, lag(handle));
  }
  return largest;
}

double Handles::lag(int handle) const {
  const Track& track = tracks_[handle];
  return track.distance(track.reached, track.wanted);
}

}  // namespace pliant
