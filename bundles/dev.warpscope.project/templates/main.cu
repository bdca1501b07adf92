#include <cstdio>
#include <cstdlib>

// Ends the program with the line and the reason if a CUDA call fails.
#define CHECK(call) check(call, __FILE__, __LINE__)

static void check(cudaError_t status, const char *file, int line) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

__global__ void square(float *values, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        float value = values[i];
        values[i] = value * value;  // Double-click left of this line to stop here, on the GPU.
    }
}

int main() {
    const int count = 1000;
    float values[count];
    for (int i = 0; i < count; ++i) {
        values[i] = i;
    }

    float *onDevice;
    CHECK(cudaMalloc(&onDevice, sizeof values));
    CHECK(cudaMemcpy(onDevice, values, sizeof values, cudaMemcpyHostToDevice));

    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    square<<<blocks, threads>>>(onDevice, count);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(values, onDevice, sizeof values, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(onDevice));
    printf("12 squared is %g\n", values[12]);
    return EXIT_SUCCESS;
}
