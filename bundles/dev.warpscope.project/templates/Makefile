# make                 builds build/debug/@PROGRAM@, for the debugger
# make BUILD=release   builds build/release/@PROGRAM@, optimised
# Every .cu and .cpp file in this folder is part of the program.

PROGRAM := @PROGRAM@
BUILD ?= debug
NVCC ?= @NVCC@

# This machine's GPU. Without one: sm_75, which every later GPU can also run. For another: make ARCH=sm_90
ifndef ARCH
ARCH := $(if $(shell nvidia-smi -L 2>/dev/null | grep '^GPU'),native,sm_75)
endif

# Add -rdc=true if device code calls functions in other files.
NVCCFLAGS := -arch=$(ARCH)
ifeq ($(BUILD),debug)
NVCCFLAGS += -g -G
else
NVCCFLAGS += -O3 -lineinfo
endif
LDLIBS :=

OUT := build/$(BUILD)
OBJECTS := $(patsubst %,$(OUT)/%.o,$(wildcard *.cu *.cpp))

.PHONY: all clean
all: $(OUT)/$(PROGRAM)

$(OUT)/$(PROGRAM): $(OBJECTS)
	"$(NVCC)" $(NVCCFLAGS) $^ $(LDLIBS) -o $@

$(OUT)/%.o: % Makefile
	@mkdir -p $(@D)
	"$(NVCC)" $(NVCCFLAGS) -MMD -MP -c $< -o $@

clean:
	rm -rf build/$(BUILD)

-include $(OBJECTS:.o=.d)
