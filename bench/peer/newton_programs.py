"""NVIDIA Newton's VBD and Style3D solvers, on Warp's CPU back end, which has one thread."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from time import perf_counter, process_time
from typing import Any

import newton
import numpy as np
import warp as wp
from newton.solvers import SolverBase, SolverStyle3D, SolverVBD, style3d

from peer.clip import Clip, Player, Run

wp.config.log_level = wp.LOG_WARNING
wp.config.enable_backward = False
wp.config.optimization_level = 3  # A fifth faster than the default; fast math adds nothing.

FRAMES_BETWEEN_REBUILDS = 10
TOP_SPEED = 3  # m/s, of cloth towards the ball.


def placed(clip: Clip) -> dict[str, Any]:
    """The arguments that all of Newton's builders of meshes share."""
    return {
        "pos": wp.vec3(),
        "rot": wp.quat_identity(),
        "scale": 1.0,
        "vel": wp.vec3(),
        "vertices": clip.mesh.points.tolist(),
        "indices": clip.mesh.cells.ravel().tolist(),
        "density": clip.material["density"],
        "particle_radius": clip.thickness,
    }


def as_graph(launches: Callable[[], None]) -> Callable[[], None]:
    """Recorded once, so that Python's share of each launch is not Newton's cost."""
    with wp.ScopedCapture() as capture:
        launches()
    return partial(wp.capture_launch, capture.graph)


@dataclass(frozen=True)
class Newton(Player):
    contact_stiffness: float = 1e3  # N/m
    interval: int = 4  # Substeps from one search for contacts to the next.

    @abstractmethod
    def add_body(self, builder: Any, clip: Clip) -> None: ...

    @abstractmethod
    def make_solver(self, model: Any, clip: Clip) -> Any: ...

    def make_model(self, clip: Clip) -> Any:
        builder = newton.ModelBuilder(up_axis=newton.Axis.Y, gravity=tuple(clip.gravity))
        self.add_body(builder, clip)
        if clip.ball:
            # An exact sphere, which costs Newton less than the ball's triangles would.
            surface = builder.ShapeConfig(ke=self.contact_stiffness, kd=0.0, mu=clip.friction)
            builder.add_shape_sphere(-1, radius=np.linalg.norm(clip.ball.points, axis=1).max(), cfg=surface)
        model = builder.finalize(device="cpu")
        model.soft_contact_ke = self.contact_stiffness
        model.soft_contact_kd = 0.0
        model.soft_contact_mu = clip.friction
        for handle in clip.handles:
            model.particle_flags.numpy()[handle.vertices] &= ~int(newton.ParticleFlags.ACTIVE)
        return model

    def prepare(self, solver: Any, search: bool) -> None:
        """Tells the solver whether its next step is to search for self-contacts, if it has the choice."""

    def play(self, clip: Clip) -> Run:
        wp.set_device("cpu")
        model = self.make_model(clip)
        step = clip.time_step / self.substeps
        pipeline = newton.CollisionPipeline(model, soft_contact_gap=TOP_SPEED * step * self.interval)
        contacts = pipeline.contacts()
        solver = self.make_solver(model, clip)
        control = model.control()

        def substep(states: list[Any], number: int) -> None:
            before, after = states[number % 2], states[1 - number % 2]
            search = number % self.interval == 0
            if search and clip.ball:
                pipeline.collide(before, contacts)
            self.prepare(solver, search)
            solver.step(before, after, control, contacts, step)

        substep([model.state(), model.state()], 0)  # Compiles the kernels.
        states = [model.state(), model.state()]
        graphs = [as_graph(partial(substep, states, number)) for number in range(2 * self.interval)]
        views = [state.particle_q.numpy() for state in states]
        motion, wall, cpu = [], 0.0, 0.0
        for frame in range(clip.frames):
            first, end = frame * self.substeps, (frame + 1) * self.substeps
            poses = {n: [handle.at(step * (n + 1)) for handle in clip.handles] for n in range(first, end)}
            wall, cpu = wall - perf_counter(), cpu - process_time()
            if clip.contact and (frame + 1) % FRAMES_BETWEEN_REBUILDS == 0:
                solver.rebuild_bvh(states[first % 2])
            for number, pose in poses.items():
                for handle, points in zip(clip.handles, pose, strict=True):
                    views[number % 2][handle.vertices] = points
                graphs[number % len(graphs)]()
            wall, cpu = wall + perf_counter(), cpu + process_time()
            motion.append(views[end % 2].astype(np.float64))
        return Run(np.array(motion), wall, cpu)


@dataclass(frozen=True)
class Vbd(Newton):
    name = "Newton VBD"
    radius: float = 0.012  # m, of the search for self-contacts. A vertex moves at most 0.425 of it a substep.

    def add_body(self, builder: Any, clip: Clip) -> None:
        material = clip.material
        if clip.mesh.is_solid:
            # Its energy is Pliant's stable-neo-hookean.
            mu = material["young"] / (2 * (1 + material["poisson"]))
            lame = 2 * mu * material["poisson"] / (1 - 2 * material["poisson"])
            builder.add_soft_mesh(
                **placed(clip), k_mu=mu, k_lambda=lame, k_damp=0.0, add_surface_mesh_edges=clip.contact
            )
        else:
            # Lamé's parameters for a Poisson's ratio of 0, and hinges of the same rigidity along the cells.
            builder.add_cloth_mesh(
                **placed(clip),
                tri_ke=material["stretch"] / 2,
                tri_ka=0.0,
                tri_kd=0.0,
                edge_ke=material["bend"] / clip.cell,
                edge_kd=0.0,
            )
        builder.color(include_bending=not clip.mesh.is_solid)

    def make_solver(self, model: Any, clip: Clip) -> Any:
        return SolverVBD(
            model,
            iterations=self.iterations,
            particle_enable_self_contact=clip.contact,
            particle_self_contact_margin=clip.thickness,
            particle_self_contact_gap=self.radius - clip.thickness,
            particle_vertex_contact_buffer_size=64,
            particle_edge_contact_buffer_size=128,
        )

    def prepare(self, solver: Any, search: bool) -> None:
        when = SolverBase.CollisionFrequencyType
        slots = {SolverBase.CollisionSlot.SOFT_SELF_CONTACT: when.PRE_INIT if search else when.NONE}
        solver.set_collision_frequency(collision_frequency_type=slots)


@dataclass(frozen=True)
class Style3d(Newton):
    """It searches for self-contacts in every substep, whatever the interval."""

    name = "Newton Style3D"
    linear_iterations: int = 2
    untangle: bool = False  # Its remedy for edges that have crossed, which can double its time.

    def add_body(self, builder: Any, clip: Clip) -> None:
        SolverStyle3D.register_custom_attributes(builder)
        stretch, bend = clip.material["stretch"], clip.material["bend"]
        panel = clip.mesh.points[:, np.ptp(clip.mesh.points, axis=0) > clip.cell / 2]
        if np.linalg.det(panel[clip.mesh.cells[0, 1:]] - panel[clip.mesh.cells[0, 0]]) < 0:
            panel = panel[:, ::-1]
        style3d.add_cloth_mesh(
            builder,
            **placed(clip),
            panel_verts=panel.tolist(),
            tri_aniso_ke=wp.vec3(stretch, stretch, stretch / 2),
            edge_aniso_ke=wp.vec3(bend / 3),  # Its hinges count three times.
        )

    def make_solver(self, model: Any, clip: Clip) -> Any:
        with redirect_stdout(StringIO()):  # It prints its time to set up.
            solver = SolverStyle3D(
                model, iterations=self.iterations, linear_iterations=self.linear_iterations
            )
        solver.collision.radius = clip.thickness / 2
        solver.collision.stiff_ef = float(self.untangle)
        return solver
