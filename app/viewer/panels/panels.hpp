#pragma once

#include "app/viewer/desk.hpp"
#include "app/viewer/gui/widgets.hpp"

// What lies over the scene. Each function adds its part to the current ImGui frame.
namespace pliant {

/// In pixels: what the sidebar, the plots and the transport bar leave of the window.
ImRect free_area(const Desk& desk);

/// Centres the camera on that area.
Viewport viewport_between_panels(const Desk& desk);

/// All but the notices and dialogs, which recordings leave out. `camera` is that of the picture beneath.
void draw_panels(Desk& desk, const Camera& camera);
void draw_notices(Desk& desk);

void draw_markers(const Desk& desk, const Camera& camera);
void draw_sidebar(Desk& desk, const ImRect& place);
void draw_transport(Desk& desk, const ImRect& place);
void draw_plots(const Desk& desk, const ImRect& place);
void draw_toolbar(Desk& desk, const ImRect& free);
void draw_hint(const Desk& desk, const ImRect& free);
void draw_legend(const Desk& desk, const ImRect& free);

// Parts of the sidebar.
class Form;
void draw_solver_controls(Form& form, const TypicalContact& typical);
void draw_world_tab(Form& form);
void draw_bodies_tab(Desk& desk, Form& form);
void draw_material(Form& form, BodyDescription& body);
void draw_view_tab(Desk& desk, Form& form);
void draw_record_tab(Desk& desk);

}  // namespace pliant
