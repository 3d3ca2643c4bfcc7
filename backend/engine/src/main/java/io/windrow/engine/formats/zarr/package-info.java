/**
 * The format {@code zarr}: Diffusion Policy's replay buffer, in zarr format 2 or 3, as a folder or a zip. It may use
 * {@code contract}, {@code source} and {@code episodes}.
 */
package io.windrow.engine.formats.zarr;
