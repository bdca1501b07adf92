// Two processes on one GPU: the same kernel is timed alone, and again while a second process keeps the GPU busy.
// With --neighbour the program is only that second process. It gives up after a minute either way.
#include <cstdio>
#include <cstring>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

__global__ void churn(float *out, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = i;
    for (int round = 0; round < rounds; ++round) value = value * 0.5f + 1.0f;
    out[i] = value;
}

static double seconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

// The time that one launch takes, or a negative number if it fails.
static double timeKernel() {
    static float *out = nullptr;
    if (out == nullptr && cudaMalloc(&out, 64 * 128 * sizeof(float)) != cudaSuccess) return -1;
    double start = seconds();
    churn<<<64, 128>>>(out, 100000);
    return cudaDeviceSynchronize() == cudaSuccess ? seconds() - start : -1;
}

// Keeps the GPU busy for a minute, or until the other end of the link is closed.
static int neighbour(int link) {
    pollfd closed = {link, POLLIN, 0};
    double end = seconds() + 60;
    while (seconds() < end && poll(&closed, 1, 0) == 0) {
        if (timeKernel() < 0) return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--neighbour") == 0) return neighbour(-1);
    int link[2];
    char go = 1;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, link) != 0) return 1;
    pid_t child = fork();  // before the first CUDA call: a child cannot use its parent's context
    if (child == 0) {
        close(link[0]);
        if (read(link[1], &go, 1) != 1 || timeKernel() < 0 || write(link[1], &go, 1) != 1) return 1;
        return neighbour(link[1]);
    }
    close(link[1]);
    if (timeKernel() < 0) {
        puts(cudaGetErrorName(cudaGetLastError()));
        return 1;
    }
    printf("alone: %.1f ms\n", timeKernel() * 1000);
    if (child > 0 && write(link[0], &go, 1) == 1 && read(link[0], &go, 1) == 1) {
        printf("with a neighbour: %.1f ms\n", timeKernel() * 1000);
    } else {
        puts("the second process could not use the GPU");
    }
    close(link[0]);
    wait(nullptr);
}
