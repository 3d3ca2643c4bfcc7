/**
 * The format {@code rlds}: a folder of TensorFlow Datasets whose examples are episodes, as in Open X-Embodiment and
 * DROID. It may use {@code contract}, {@code source} and {@code episodes}.
 */
package io.windrow.engine.formats.rlds;
