# Builds Thalweg for any x86-64 processor. Running the image runs the tests, among them the comparison of every case
# between the CPU and the emulated device.
#   docker build -f docker/ci.Dockerfile -t thalweg-ci . && docker run --rm thalweg-ci
FROM debian:bookworm
WORKDIR /thalweg
COPY scripts/install-packages scripts/
COPY scripts/packages scripts/packages
RUN scripts/install-packages build test deb && rm -rf /var/lib/apt/lists/*
COPY . .
RUN cmake --preset portable && cmake --build --preset portable --parallel "$(nproc)"
CMD ["ctest", "--preset", "portable"]
