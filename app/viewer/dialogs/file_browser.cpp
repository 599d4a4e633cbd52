#include "app/viewer/dialogs/file_browser.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/viewer/gui/widgets.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

struct Errand {
  const char* title;
  const char* verb;
  std::vector<std::string> extensions;
  bool writes = false;
};

std::vector<std::string> meshes_and(std::vector<std::string> extensions) {
  extensions.insert(extensions.end(),
                    {".obj", ".stl", ".ply", ".off", ".gltf", ".glb", ".fbx", ".msh", ".node", ".ele"});
  return extensions;
}

Errand errand_for(FilePurpose purpose) {
  switch (purpose) {
    case FilePurpose::open:
      return {"Open a scene, mesh or replay", "Open", meshes_and({".toml", ".replay"})};
    case FilePurpose::save_scene:
      return {"Save the scene", "Save", {".toml"}, true};
    case FilePurpose::save_replay:
      return {"Save a replay", "Save", {".replay"}, true};
    default:
      return {"Add a mesh", "Add", meshes_and({})};
  }
}

}  // namespace

void FileBrowser::start(FilePurpose purpose, const Player& player) {
  purpose_ = purpose;
  const Errand errand = errand_for(purpose);
  const bool has_own_folder = !player.file().empty() && (errand.writes || folder_.empty());
  enter(has_own_folder ? player.file().parent_path() / "." : folder_ / ".");
  name_ = errand.writes ? player.setup().name + errand.extensions.front() : "";
}

void FileBrowser::draw(Navigator& navigator) {
  draw_path();
  draw_footer(navigator, draw_entries());
}

const char* FileBrowser::title() const { return errand_for(purpose_).title; }

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::absolute(folder, error).lexically_normal();
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  listing_ = list_folder(folder_, errand_for(purpose_).extensions);
  complaint_.clear();
  replaced_.clear();
  wants_focus_ = true;
}

void FileBrowser::draw_path() {
  if (draw_icon_button(Icon::up, "The folder above", Emphasis::plain)) enter(folder_.parent_path());
  ImGui::SameLine();
  std::string path = folder_;
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, dp(8, 6));
  if (ImGui::InputText("##folder", &path, ImGuiInputTextFlags_EnterReturnsTrue)) enter(folder_ / path);
  ImGui::PopStyleVar();
}

bool FileBrowser::draw_entries() {
  bool accepted = false;
  std::optional<std::string> entered;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(6, 6));
  ImGui::BeginChild(ImGui::GetID(folder_.c_str()), {0, -dp(button_points + 28)}, true);
  ImGui::PopStyleVar();
  if (listing_.entries.empty()) ImGui::SetCursorPos(dp(12, 12));
  if (listing_.entries.empty())
    draw_note(listing_.problem.empty() ? "There are no files of this kind here." : listing_.problem);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  ImGuiListClipper visible;
  for (visible.Begin(static_cast<int>(listing_.entries.size()), dp(26)); visible.Step();) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const FolderListing::Entry& entry = listing_.entries[index];
      draw_row(index, entry.name == name_, dp(32), entry.name, "");
      draw_icon(*ImGui::GetWindowDrawList(), entry.is_folder ? Icon::folder : Icon::file,
                ImGui::GetItemRectMin() + dp(15, 13), entry.is_folder ? colour::accent : colour::faint_ink);
      if (!ImGui::IsItemClicked()) continue;
      // One click enters a folder, so the second of a double click must not act on what then lies there.
      const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      accepted = twice && entry.name == name_;
      if (!twice && entry.is_folder) entered = entry.name;
      if (!twice && !entry.is_folder) name_ = entry.name;
      replaced_.clear();
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (entered) enter(folder_ / *entered);
  return accepted;
}

void FileBrowser::draw_footer(Navigator& navigator, bool accepted) {
  const bool asks = !replaced_.empty();
  const std::string question =
      fmt::format("\"{}\" exists already. Replace it?", replaced_.filename().string());
  draw_label(shorten(asks ? question : complaint_, ImGui::GetContentRegionAvail().x), colour::error);

  const float width = dp(88);
  if (wants_focus_ && !ImGui::IsAnyMouseDown() && !ImGui::IsWindowAppearing()) {
    ImGui::SetKeyboardFocusHere();
    wants_focus_ = false;
  }
  ImGui::SetNextItemWidth(-2 * (width + ImGui::GetStyle().ItemSpacing.x));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, dp(8, 6));
  ImGui::InputTextWithHint("##name", "Name or path", &name_, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleVar();
  if (ImGui::IsItemEdited()) replaced_.clear();
  const auto left_by = [](ImGuiKey key) { return ImGui::IsItemDeactivated() && ImGui::IsKeyPressedMap(key); };
  accepted |= left_by(ImGuiKey_Enter) || left_by(ImGuiKey_KeyPadEnter);
  if (left_by(ImGuiKey_Escape)) return navigator.cancel();

  ImGui::SameLine();
  if (draw_button("Cancel", Emphasis::plain, width)) navigator.cancel();
  ImGui::SameLine();
  if (asks && draw_button("Replace", Emphasis::alarm, width)) navigator.use_file(replaced_);
  if (!asks) accepted |= draw_button(errand_for(purpose_).verb, Emphasis::primary, width);
  if (accepted && !name_.empty()) accept(navigator);
}

void FileBrowser::accept(Navigator& navigator) {
  const Errand errand = errand_for(purpose_);
  fs::path file = folder_ / name_;
  std::error_code error;
  if (fs::is_directory(file, error)) {
    name_.clear();
    return enter(file);
  }
  if (errand.writes && file.extension() != errand.extensions.front()) file += errand.extensions.front();
  const bool exists = fs::exists(file, error);
  if (exists != errand.writes) return navigator.use_file(file);
  if (exists) replaced_ = file;
  complaint_ = exists ? "" : fmt::format("There is no file \"{}\".", name_);
  wants_focus_ = true;
}

}  // namespace pliant
