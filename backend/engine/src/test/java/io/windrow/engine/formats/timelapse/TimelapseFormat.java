package io.windrow.engine.formats.timelapse;

import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;

/**
 * The example of docs/add-a-format.md: a folder of pictures with a file {@code shots.txt}. Each line of that file has a
 * picture's path, a space, and the temperature when it was taken.
 */
public final class TimelapseFormat implements Format {
    private static final String LIST = "shots.txt";
    private static final Option CAMERA = Option.of("camera", Option.ValueType.TEXT, "The name of the picture column");

    @Override
    public String name() {
        return "timelapse";
    }

    @Override
    public List<Option> options() {
        return List.of(CAMERA);
    }

    @Override
    public void checkOptions(Options options) {
        var unused = camera(options);
    }

    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        return source.exists(LIST);
    }

    @Override
    public Rows read(Reading reading) throws IOException {
        List<String> lines = Files.readAllLines(reading.source().fetch(LIST));
        return new Shots(reading, lines, camera(reading.options()));
    }

    private static String camera(Options options) {
        return Objects.requireNonNullElse(
                options.get(CAMERA, String.class, name -> !name.isBlank(), "a column name"), "picture");
    }
}
