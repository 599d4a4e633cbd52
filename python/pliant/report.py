"""The types of the report that `pliant run --report` writes. docs/cli.md explains each field."""

from typing import TypedDict


class Frame(TypedDict):
    """One frame. A force is the one applied to the bodies, in newtons."""

    time: float
    ms: float
    iterations: int
    residual: float
    converged: bool
    contacts: int
    min_gap: float | None
    kinetic_energy: float
    elastic_energy: float
    contact_energy: float
    ground_force: list[float]
    contact_forces: dict[str, list[float]]
    handle_forces: dict[str, list[float]]
    handle_lag: dict[str, float]
    pose_lag: float
    unsupported: list[str]


class BodyEntry(TypedDict):
    name: str
    vertices: int
    elements: int
    mass: float


class Setup(TypedDict):
    """All but the frames."""

    scene: str
    solver: str
    device: str
    device_name: str
    threads: int
    setup_ms: float
    bodies: list[BodyEntry]
