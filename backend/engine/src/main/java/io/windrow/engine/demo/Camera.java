package io.windrow.engine.demo;

/** A pinhole camera; {@code fieldOfView} is horizontal, in degrees. */
record Camera(Pose pose, double fieldOfView) {}
