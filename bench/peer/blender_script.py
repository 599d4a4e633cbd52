"""Runs inside Blender: plays the cloth of job.json, and writes run.json."""

import json
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import bpy


def add(mesh: dict[str, Any]) -> Any:
    data = bpy.data.meshes.new("body")
    data.from_pydata(mesh["points"], [], mesh["faces"])
    body = bpy.data.objects.new("body", data)
    bpy.context.scene.collection.objects.link(body)
    return body


def hold(body: Any, vertices: list[int], poses: list[Any]) -> str:
    """Moves the vertices through a pose for each frame, and returns their group's name."""
    for frame, pose in enumerate(poses, 1):
        key = body.shape_key_add(from_mix=False)
        for vertex, point in zip(vertices, pose, strict=True):
            key.data[vertex].co = point
        for offset in (-1, 0, 1):
            key.value = float(offset == 0)
            key.keyframe_insert("value", frame=frame + offset)
    group = body.vertex_groups.new(name="held")
    group.add(vertices, 1, "REPLACE")
    return str(group.name)


def main() -> None:
    job = json.loads(Path("job.json").read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.gravity = job["gravity"]
    scene.frame_end = len(job["poses"])

    if job["ball"]:
        ball = add(job["ball"])
        ball.modifiers.new("physics", "COLLISION")
        ball.collision.thickness_outer = job["thickness"] / 2
        ball.collision.cloth_friction = 100 * job["friction"]

    body = add(job["cloth"])
    cloth = body.modifiers.new("physics", "CLOTH")
    cloth.point_cache.frame_end = scene.frame_end
    for name, value in job["settings"].items():
        setattr(cloth.settings, name, value)
    if job["held"]:
        cloth.settings.vertex_group_mass = hold(body, job["held"], job["poses"])
    collisions = cloth.collision_settings
    collisions.use_self_collision = True
    collisions.collision_quality = job["collision_quality"]
    collisions.distance_min = collisions.self_distance_min = job["thickness"] / 2
    collisions.self_friction = 100 * job["friction"]

    scene.frame_set(1)
    motion, wall, cpu = [], 0.0, 0.0
    for frame in range(2, scene.frame_end + 1):
        wall, cpu = wall - perf_counter(), cpu - process_time()
        scene.frame_set(frame)
        wall, cpu = wall + perf_counter(), cpu + process_time()
        vertices = body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
        motion.append([list(vertex.co) for vertex in vertices])
    Path("run.json").write_text(json.dumps([motion, wall, cpu]))


if __name__ == "__main__":
    main()
