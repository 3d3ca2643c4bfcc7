/**
 * Makes the demo recording: it simulates a robot arm, renders two cameras, and writes a LeRobot folder with a few
 * planted faults. {@link DemoRecording} is the entry point. It uses only {@code media}, to encode the videos.
 */
package io.windrow.engine.demo;
