/**
 * Makes the demo recording: it simulates a robot arm, renders two cameras, and writes a LeRobot folder with a few
 * planted faults. {@link DemoRecording} is the entry point, and uses only {@code media}, to encode the videos.
 * {@link Rehearsal} takes a tiny recording through an import, a pin and a read, in a {@link Scratch} warehouse.
 */
package io.windrow.engine.demo;
