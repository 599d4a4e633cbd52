#include "engine/solver/vertices.hpp"

namespace pliant {
namespace {

std::vector<Int4> find_holders(const Model& model, const Layout& layout) {
  std::vector<Int4> holders;
  for (const int body : layout.body_of) holders.push_back({{-1, -1, -1, body}});
  for (int index = 0; index < std::ssize(model.handles); ++index) {
    const Handle& handle = model.handles[index];
    for (const int vertex : handle.vertices) {
      Int4& holder = holders[layout.place[model.bodies[handle.body].first_vertex + vertex]];
      for (int axis = 0; axis < 3; ++axis) {
        if (handle.description.axes[axis]) holder[axis] = index;
      }
    }
  }
  auto own = static_cast<int>(model.handles.size());  // See Handles.
  for (int body = 0; body < layout.body_count(); ++body) {
    if (layout.is_soft(body)) continue;
    for (int vertex = layout.bodies[body].vertices.begin; vertex < layout.bodies[body].vertices.end;
         ++vertex) {
      for (int axis = 0; axis < 3; ++axis) {
        if (holders[vertex][axis] < 0) holders[vertex][axis] = own;
      }
    }
    ++own;
  }
  return holders;
}

}  // namespace

SplitPosition split_position(const glm::dvec3& position) {
  const Float4 high = to_float4(position);
  return {high, to_float4(position - to_dvec3(high))};
}

Vertices::Vertices(Memory& memory, const Model& model, const Layout& layout)
    : layout_(layout),
      host_holders_(find_holders(model, layout)),
      move_(Buffer<Float4>::zeroed(memory, layout.vertex_count())),
      safe_(Buffer<Float4>::zeroed(memory, layout.vertex_count())),
      holders_(memory, host_holders_) {
  std::vector<Float4> high(layout.vertex_count());
  std::vector<Float4> low(high.size());
  std::vector<Float4> velocity(high.size());
  std::vector<Float4> freedom(high.size());
  for (int vertex = 0; vertex < layout.vertex_count(); ++vertex) {
    const SplitPosition rest = split_position(layout.rest[vertex] - layout.origin);
    high[vertex] = rest.high;
    low[vertex] = rest.low;
    if (vertex >= layout.soft_vertices()) continue;
    const Int4 holder = host_holders_[vertex];
    const glm::dvec3 free(holder[0] < 0, holder[1] < 0, holder[2] < 0);
    freedom[vertex] = to_float4(free, layout.masses[vertex]);
    velocity[vertex] = to_float4(free * model.description.bodies[holder[3]].velocity);
  }
  rest_high_ = {memory, high};
  rest_low_ = {memory, low};
  high_ = {memory, high};
  low_ = {memory, low};
  velocity_ = {memory, velocity};
  freedom_ = {memory, freedom};
}

VertexView Vertices::view() const {
  return {rest_high_.span(), rest_low_.span(), high_.span(),    low_.span(),    move_.span(),
          safe_.span(),      velocity_.span(), freedom_.span(), holders_.span()};
}

void Vertices::accept_move() { safe_.copy_from(move_, move_.size()); }

void Vertices::set_state(const State& state) {
  std::vector<Float4> high = high_.to_vector();
  std::vector<Float4> low = low_.to_vector();
  std::vector<Float4> velocity(high.size());
  for (std::size_t vertex = 0; vertex < layout_.place.size(); ++vertex) {
    const int place = layout_.place[vertex];
    const SplitPosition position = split_position(state.positions[vertex] - layout_.origin);
    high[place] = position.high;
    low[place] = position.low;
    velocity[place] = to_float4(state.velocities[vertex]);
  }
  high_.upload(high);
  low_.upload(low);
  velocity_.upload(velocity);
  move_.clear();
  safe_.clear();
}

void Vertices::archive(Archive& archive) {
  for (Buffer<Float4>* state : {&high_, &low_, &velocity_}) archive.keep(*state);
}

std::vector<glm::dvec3> Vertices::positions() const {
  const std::vector<Float4> high = high_.to_vector();
  const std::vector<Float4> low = low_.to_vector();
  std::vector<glm::dvec3> positions;
  positions.reserve(layout_.place.size());
  for (const int vertex : layout_.place) {
    // By way of the rest position, so that a vertex that has not moved keeps every bit.
    const SplitPosition rest = split_position(layout_.rest[vertex] - layout_.origin);
    positions.push_back(layout_.rest[vertex] + ((to_dvec3(high[vertex]) - to_dvec3(rest.high)) +
                                                (to_dvec3(low[vertex]) - to_dvec3(rest.low))));
  }
  return positions;
}

std::vector<glm::dvec3> Vertices::velocities() const {
  const std::vector<Float4> velocity = velocity_.to_vector();
  std::vector<glm::dvec3> velocities;
  velocities.reserve(layout_.place.size());
  for (const int vertex : layout_.place) velocities.push_back(to_dvec3(velocity[vertex]));
  return velocities;
}

}  // namespace pliant
