"""Llama Referee: a camera, buttons and a buzzer that referee physical card games."""

import os

# The pictures are too small to gain from threads, which would spin on the cores that the buttons
# and pages need. Both libraries read these as they are first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
