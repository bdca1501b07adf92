/* Read by the editor before every CUDA file, and never by a compiler: what nvcc declares without being asked. */
#ifndef WARPSCOPE_CUDA_EDITOR_H
#define WARPSCOPE_CUDA_EDITOR_H

#ifdef __WARPSCOPE_TOOLKIT__
#include <cuda_runtime.h>
#else
/* No toolkit on this machine, as when a dump from elsewhere is read: the bare language. */
struct uint3 { unsigned int x, y, z; };
struct dim3 {
    unsigned int x, y, z;
    dim3(unsigned int x = 1, unsigned int y = 1, unsigned int z = 1);
    dim3(uint3 size);
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
void __syncthreads();
void __syncwarp(unsigned int mask = 0xffffffff);
#endif

#endif
