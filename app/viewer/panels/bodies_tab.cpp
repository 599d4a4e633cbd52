#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/panels/form.hpp"
#include "app/viewer/panels/panels.hpp"
#include "engine/import/read_tet_files.hpp"
#include "engine/play/arrange.hpp"

namespace pliant {
namespace {

constexpr int most_rows = 4;

void draw_add_items(Desk& desk) {
  const auto offer = [&](const char* label, const Shape& shape, BodyKind kind) {
    if (ImGui::MenuItem(label)) desk.player.add_body(shape, kind);
  };
  offer("Ball", SphereShape{}, BodyKind::solid);
  offer("Box", BoxShape{}, BodyKind::solid);
  offer("Bar", BoxShape{{1, 0.2, 0.2}, {20, 4, 4}}, BodyKind::solid);
  offer("Creature", CreatureShape{}, BodyKind::solid);
  offer("Sheet of cloth", SheetShape{.cells = {40, 40}}, BodyKind::cloth);
  ImGui::Separator();
  offer("Round collider", SphereShape{}, BodyKind::collider);
  offer("Box collider", BoxShape{.cells = {1, 1, 1}}, BodyKind::collider);
  ImGui::Separator();
  if (ImGui::MenuItem("Mesh as a solid…")) desk.navigator.choose_file(FilePurpose::add_solid);
  if (ImGui::MenuItem("Mesh as cloth…")) desk.navigator.choose_file(FilePurpose::add_cloth);
  if (ImGui::MenuItem("Mesh as a collider…")) desk.navigator.choose_file(FilePurpose::add_collider);
}

void draw_list(Desk& desk, const std::vector<BodyDescription>& bodies) {
  const Model& model = desk.player.frame().model();
  const float rows = std::min(static_cast<float>(bodies.size()), most_rows + 0.5F);
  ImGui::BeginChild("list", {ImGui::GetContentRegionAvail().x, rows * dp(26)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  for (int index = 0; const BodyDescription& body : bodies) {
    const std::string kind(parameter("body.kind").choices[static_cast<int>(body.kind)]);
    const bool chosen = body.name == desk.selection;
    if (draw_row(index, chosen, dp(26), body.name, kind)) desk.selection = chosen ? "" : body.name;
    if (index < std::ssize(model.bodies)) {
      const ImVec2 swatch = ImGui::GetItemRectMin() + dp(13, 13);
      ImGui::GetWindowDrawList()->AddCircleFilled(swatch, dp(5), from_srgb(body_colour(model, index)));
    }
    ++index;
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

/// For a solid that fills a file's surface.
void draw_tets(Form& form, const Model& model, BodyDescription& body) {
  const auto* file = std::get_if<MeshFile>(&body.shape);
  const int index = model.body_called(body.name);
  if (body.kind != BodyKind::solid || !file || is_tet_file(file->path) || index == std::ssize(model.bodies))
    return;
  const int filled = static_cast<int>(model.bodies[index].mesh.tets.size());
  int aim = body.tets.value_or(filled);
  if (form.slider("Tets", parameter("body.tets"), aim)) body.tets = aim;
  draw_note(fmt::format("It is filled with {}.", filled));
}

void draw_stand_button(const Model& model, BodyDescription& body) {
  const int index = model.body_called(body.name);
  if (!model.description.ground_height || index == std::ssize(model.bodies)) return;
  if (draw_button("Stand it on the ground"))
    body.position.y = model.description.bodies[index].position.y + rise_to_stand(model, index);
}

/// A body that moves or is filled anew starts afresh and may be refused, so that waits until the drag is
/// over.
void draw_placement(Desk& desk, Form& form, BodyDescription& body) {
  BodyDescription placed = body;
  if (desk.placing && desk.placing->name == body.name) {
    placed.position = desk.placing->position;
    placed.rotate = desk.placing->rotate;
    placed.scale = desk.placing->scale;
    placed.tets = desk.placing->tets;
  }
  const double metres_per_point = desk.stage.view.camera.distance() / 1000;
  ImGui::BeginGroup();
  draw_tets(form, desk.player.frame().model(), placed);
  form.vector("Position", parameter("body.position"), placed.position, metres_per_point);
  form.vector("Rotation", parameter("body.rotate"), placed.rotate, 0.5);
  form.vector("Scale", parameter("body.scale"), placed.scale, 0.005 * body.scale.x);
  draw_stand_button(desk.player.frame().model(), placed);
  ImGui::EndGroup();
  if (desk.filming) return;
  desk.placing = placed == body ? std::nullopt : std::optional(placed);
  if (!desk.placing || ImGui::IsAnyItemActive()) return;
  move_body(form.setup, body, placed.position - body.position);
  body.position = placed.position;  // Without the rounding of a sum.
  body.rotate = placed.rotate;
  body.scale = placed.scale;
  body.tets = placed.tets;
  desk.placing.reset();
  form.note_change("placing " + body.name);
}

}  // namespace

void draw_bodies_tab(Desk& desk, Form& form) {
  std::vector<BodyDescription>& bodies = form.setup.bodies;
  draw_list(desk, bodies);
  const std::optional<int> selected = desk.selected_body();
  draw_menu("add", draw_button("add", {Icon::add, "Add"}), [&] { draw_add_items(desk); });
  ImGui::SameLine();
  const char* reason = !selected ? "Select a body first." : bodies.size() == 1 ? "A scene needs a body." : "";
  draw_unless(reason, [&] {
    if (draw_button("remove", {Icon::remove, "Remove"})) desk.remove_selected_body();
  });
  if (!selected) return draw_note("Select a body, here or in the scene, to change its material or place.");

  BodyDescription& body = bodies[*selected];
  draw_heading("Material");
  draw_material(form, body);
  draw_heading("At the start");
  draw_placement(desk, form, body);
}

}  // namespace pliant
