#include <algorithm>
#include <cstdint>

#include "gpu/cuda_launch.cuh"
#include "gpu/cuda_moves.hpp"

namespace pliant {
namespace {

constexpr int threads = 256;
constexpr std::size_t block_bytes = threads * sizeof(uint4);

template <class Word>
__device__ void move_words(const Moves::Move& move, std::size_t first) {
  const std::size_t end = std::min(first + block_bytes, move.bytes);
  for (std::size_t at = first + threadIdx.x * sizeof(Word); at < end; at += threads * sizeof(Word)) {
    *reinterpret_cast<Word*>(move.target + at) =
        move.source != nullptr ? *reinterpret_cast<const Word*>(move.source + at) : Word{};
  }
}

__global__ void make_moves(Lap lap, const __grid_constant__ Moves moves) {
  const int block = start_block(lap);
  if (block < 0) return;
  int index = 0;
  while (block >= moves.list[index].end_block) ++index;
  const Moves::Move move = moves.list[index];
  const std::size_t first = (move.end_block - 1 - block) * block_bytes;
  const std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(move.target) |
                              reinterpret_cast<std::uintptr_t>(move.source) | move.bytes;
  if (bits % sizeof(uint4) == 0) {
    move_words<uint4>(move, first);
  } else if (bits % sizeof(int) == 0) {
    move_words<int>(move, first);
  } else {
    move_words<char>(move, first);
  }
}

bool depend(const Moves::Move& a, const Moves::Move& b) {
  const auto overlap = [&](const std::byte* of_a, const std::byte* of_b) {
    return of_a != nullptr && of_b != nullptr && of_a < of_b + b.bytes && of_b < of_a + a.bytes;
  };
  return overlap(a.target, b.target) || overlap(a.target, b.source) || overlap(a.source, b.target);
}

}  // namespace

bool Moves::add(void* target, const void* source, std::size_t bytes) {
  const auto blocks = static_cast<int>((bytes + block_bytes - 1) / block_bytes);
  const Move move{static_cast<std::byte*>(target), static_cast<const std::byte*>(source), bytes,
                  blocks + (count > 0 ? list[count - 1].end_block : 0)};
  if (count == most ||
      std::any_of(list, list + count, [&](const Move& other) { return depend(move, other); }))
    return false;
  if (bytes > 0) list[count++] = move;
  return true;
}

void Moves::launch_on(cudaStream_t stream, Lap lap) {
  const Moves moves = std::exchange(*this, {});
  if (moves.count > 0) launch(make_moves, moves.list[moves.count - 1].end_block, threads, stream, lap, moves);
}

}  // namespace pliant
