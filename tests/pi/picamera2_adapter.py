"""Copied into picamera2 by roots.py: what it needs to run on libcamera's virtual camera.

That camera has no raw sensor modes, and only a Pi has the memory heap that picamera2 draws on.
"""

import mmap
import os
from contextlib import nullcontext

import libcamera
import picamera2.picamera2 as core
from picamera2.allocators import Allocator


class PlainMemory(Allocator):
    def __init__(self):
        self._buffers = {}
        self._memory = {}

    def allocate(self, libcamera_config, use_case):
        for stream in libcamera_config:
            count, size = stream.buffer_count, stream.frame_size
            self._buffers[stream.stream] = [self._buffer(size) for _ in range(count)]

    def buffers(self, stream):
        return self._buffers[stream]

    def sync(self, allocator, buffer, write):
        return nullcontext(self._memory[buffer])

    def _buffer(self, size):
        plane = libcamera.FrameBuffer.Plane()
        plane.fd, plane.offset, plane.length = os.memfd_create("frame"), 0, size
        os.ftruncate(plane.fd, size)
        buffer = libcamera.FrameBuffer([plane])
        self._memory[buffer] = mmap.mmap(plane.fd, size)
        return buffer


core.DmaAllocator = PlainMemory
core.Picamera2._get_raw_modes = lambda camera: [{"format": "NV12", "size": (1280, 720)}]
core.Picamera2.sensor_modes = ()
