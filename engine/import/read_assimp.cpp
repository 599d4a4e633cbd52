#include "engine/import/read_assimp.hpp"

#include <assimp/config.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <mutex>
#include <span>

#include "engine/error.hpp"
#include "engine/import/uri_files.hpp"
#include "engine/rig/character.hpp"
#include "engine/rig/skeleton.hpp"

namespace pliant {
namespace {

/// Assimp tells only its log, of which a process has one, when it leaves out faces that are damaged.
class LossLog : public Assimp::Logger {
 public:
  /// Its last such warning on this thread.
  static inline thread_local std::string loss;

  static void start() {
    static std::once_flag installed;
    std::call_once(installed, [] { Assimp::DefaultLogger::set(new LossLog); });
    loss.clear();
  }

 private:
  void OnWarn(const char* message) override {
    if (std::string_view(message).ends_with("were dropped.")) loss = message;
  }
  void OnVerboseDebug(const char* /*message*/) override {}
  void OnDebug(const char* /*message*/) override {}
  void OnInfo(const char* /*message*/) override {}
  void OnError(const char* /*message*/) override {}
  bool attachStream(Assimp::LogStream* /*stream*/, unsigned /*severity*/) override { return false; }
  bool detachStream(Assimp::LogStream* /*stream*/, unsigned /*severity*/) override { return false; }
};

/// Zero if it is absent. Versions of Assimp differ in the types.
double setting(const aiScene& scene, const std::string& key) {
  const auto as = [&](auto value) {
    return scene.mMetaData && scene.mMetaData->Get(key, value) ? static_cast<double>(value) : 0;
  };
  return as(std::int32_t{}) + as(float{}) + as(double{});
}

/// An FBX file names its axes, and its unit in centimetres. glTF has ours.
glm::dmat4 root_frame(const aiScene& scene) {
  const double metres = setting(scene, "UnitScaleFactor") / 100;
  if (metres == 0) return to_glm(scene.mRootNode->mTransformation);
  glm::dmat3 frame(0);
  int ours = 0;
  for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"})
    frame[std::clamp(static_cast<int>(setting(scene, axis)), 0, 2)][ours++] = setting(scene, axis + "Sign");
  return {metres * (std::abs(glm::determinant(frame)) == 1 ? frame : glm::dmat3(1))};
}

/// With its morph targets at their default weights.
aiVector3D morphed_vertex(const aiMesh& mesh, unsigned vertex) {
  aiVector3D point = mesh.mVertices[vertex];
  for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    if (target->HasPositions() && vertex < target->mNumVertices)
      point += target->mWeight * (target->mVertices[vertex] - mesh.mVertices[vertex]);
  }
  return point;
}

class Gatherer {
 public:
  explicit Gatherer(const Skeleton& skeleton)
      : skeleton_(skeleton), frames_(joint_frames(skeleton.rig, skeleton.rig.bind_pose)) {}

  void add(const aiMesh& mesh, int joint, bool morphed) {
    const auto first = static_cast<int>(polygons.positions.size());
    const std::vector<glm::dmat4> placings = weigh(mesh, joint);
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
      const aiVector3D point = morphed ? morphed_vertex(mesh, vertex) : mesh.mVertices[vertex];
      polygons.positions.emplace_back(placings[vertex] * glm::dvec4(point.x, point.y, point.z, 1));
      if (!std::isfinite(glm::length(polygons.positions.back())))
        throw InputError("a vertex, or a transform above it, is not a finite number; export it again");
    }
    add_faces(mesh, first, !placings.empty() && glm::determinant(placings.front()) < 0);
  }

  PolygonMesh polygons;
  SkinWeights weights;

 private:
  /// Appends the mesh's weights, and returns what takes each vertex to the bind pose. One without any bone
  /// follows the mesh's own joint.
  std::vector<glm::dmat4> weigh(const aiMesh& mesh, int own_joint) {
    SkinWeights own(mesh.mNumVertices);
    std::vector placings(own.size(), glm::dmat4(0));
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const int joint = skeleton_.joint_of(*bone);
      const glm::dmat4 placing = frames_[joint] * to_glm(bone->mOffsetMatrix);
      for (const auto& [vertex, weight] : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight <= 0) continue;
        if (vertex >= own.size())
          throw InputError("a bone weighs a vertex that does not exist; export it again");
        own[vertex].push_back({joint, weight});
        placings[vertex] += placing * static_cast<double>(weight);
      }
    }
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      double total = 0;
      for (const Influence& influence : own[vertex]) total += influence.weight;
      for (Influence& influence : own[vertex]) influence.weight /= static_cast<float>(total);
      placings[vertex] = own[vertex].empty() ? frames_[own_joint] : placings[vertex] / total;
      weights.push_back(own[vertex].empty() ? std::vector<Influence>{{own_joint, 1}}
                                            : std::move(own[vertex]));
    }
    return placings;
  }

  void add_faces(const aiMesh& mesh, int first_vertex, bool mirrored) {
    OutputSurface& faces = polygons.faces;
    const auto first_uv = static_cast<int>(faces.uvs.size());
    // Assimp has flipped glTF's v already, so that it runs upwards as OBJ's does.
    const std::span uvs(mesh.mTextureCoords[0], mesh.HasTextureCoords(0) ? mesh.mNumVertices : 0);
    for (const aiVector3D& uv : uvs) faces.uvs.emplace_back(uv.x, uv.y);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices < 3) continue;
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        if (index >= mesh.mNumVertices)
          throw InputError("a face has a vertex that does not exist; export it again");
        const auto vertex = static_cast<int>(index);
        faces.corners.push_back({first_vertex + vertex, uvs.empty() ? -1 : first_uv + vertex});
      }
      faces.face_sizes.push_back(static_cast<int>(face.mNumIndices));
      if (mirrored) std::reverse(faces.corners.end() - face.mNumIndices, faces.corners.end());
    }
  }

  const Skeleton& skeleton_;
  std::vector<glm::dmat4> frames_;
};

/// Assimp gives each of FBX's morph targets the weight 1, whatever the file says, so only glTF's can be
/// applied.
PolygonMesh surface_of(const aiScene& scene, bool is_gltf) {
  const Skeleton skeleton(scene, root_frame(scene));
  const std::span meshes(scene.mMeshes, scene.mNumMeshes);
  Gatherer all(skeleton);
  for (int joint = 0; joint < std::ssize(skeleton.nodes); ++joint) {
    const aiNode& node = *skeleton.nodes[joint];
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      all.add(*meshes[mesh], joint, is_gltf);
  }
  if (all.polygons.faces.face_sizes.empty())
    throw InputError(
        "its scene has no faces, and points or lines make no surface; export it with its meshes");
  if (!skeleton.rig.clips.empty() || std::ranges::any_of(meshes, &aiMesh::HasBones))
    all.polygons.faces.character =
        std::make_shared<const Character>(Character{skeleton.rig, std::move(all.weights)});
  return std::move(all.polygons);
}

}  // namespace

PolygonMesh read_assimp(const std::filesystem::path& path) try {
  if (!std::filesystem::is_regular_file(path)) throw InputError("there is no such file; check its path");
  if (std::filesystem::is_empty(path)) throw InputError("it is empty; export it again");
  LossLog::start();
  Assimp::Importer importer;
  importer.SetIOHandler(new UriFiles(path));                              // The importer owns it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);  // Or a joint becomes several nodes.
  const aiScene* scene = importer.ReadFile(path.string(), 0);
  if (!scene || !scene->mRootNode)
    throw InputError(fmt::format("it cannot be read ({}); export it again", importer.GetErrorString()));
  if (!LossLog::loss.empty())
    throw InputError(fmt::format("it cannot be read whole ({}); export it again", LossLog::loss));
  return surface_of(*scene, !boost::iequals(path.extension().string(), ".fbx"));
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace pliant
