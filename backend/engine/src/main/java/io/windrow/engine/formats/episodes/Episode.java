package io.windrow.engine.formats.episodes;

import java.util.List;
import java.util.Map;

/**
 * One episode of a source. Its arrays can be read until the next episode is asked for.
 *
 * @param place where it is, for messages, such as {@code 'pick.hdf5', demo_3}
 * @param leftOut what the format cannot give as an array, each with a clause that says why
 */
public record Episode(String place, long length, List<StepArray> arrays, Map<String, String> leftOut) {}
