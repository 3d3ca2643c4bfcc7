package io.windrow.engine.formats;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.arrow.ArrowFormat;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.csv.CsvFormat;
import io.windrow.engine.formats.gluonts.GluonTsFormat;
import io.windrow.engine.formats.hdf5.Hdf5Format;
import io.windrow.engine.formats.jsonl.JsonLinesFormat;
import io.windrow.engine.formats.lerobot.LeRobotFormat;
import io.windrow.engine.formats.parquet.ParquetFormat;
import io.windrow.engine.formats.recordings.RecordingFormat;
import io.windrow.engine.formats.recordings.containers.Container;
import io.windrow.engine.formats.rlds.RldsFormat;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.zarr.ZarrFormat;
import io.windrow.engine.media.FrameReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The registered formats. It finds the one for a request, by its name or by the source's files. */
public final class Formats {
    private final List<Format> formats;
    private final Map<String, Option> options = new TreeMap<>();

    /** The formats of this release. Those with cameras examine their videos and images through {@code frames}. */
    public static Formats builtIn(FrameReader frames) {
        // Detection takes the first that recognises a source. So a folder layout comes before the format of its files,
        // and JSON comes last, because it often only describes other files.
        return new Formats(List.of(
                new LeRobotFormat(frames),
                new RldsFormat(frames),
                new ZarrFormat(frames),
                new RecordingFormat(Container.MCAP, frames),
                new RecordingFormat(Container.BAG, frames),
                new RecordingFormat(Container.SQLITE, frames),
                new ParquetFormat(),
                new ArrowFormat(),
                new Hdf5Format(frames),
                new CsvFormat(),
                new GluonTsFormat(),
                new JsonLinesFormat()));
    }

    private Formats(List<Format> formats) {
        this.formats = formats;
        if (Set.copyOf(names()).size() < formats.size()) {
            throw new IllegalArgumentException(
                    "Two of the formats %s have the same name. Rename one.".formatted(names()));
        }
        for (Format format : formats) {
            for (Option option : format.options()) {
                if (!options.computeIfAbsent(option.name(), name -> option).equals(option)) {
                    throw new IllegalArgumentException(
                            "Format '%s' declares option '%s' anew. Share the other format's constant, or rename it."
                                    .formatted(format.name(), option.name()));
                }
            }
        }
    }

    /** These formats and one more, which detection tries first. */
    public Formats with(Format format) {
        return new Formats(Stream.concat(Stream.of(format), formats.stream()).toList());
    }

    public List<String> names() {
        return formats.stream().map(Format::name).toList();
    }

    /** The options of all formats, by name. */
    public List<Option> options() {
        return List.copyOf(options.values());
    }

    public List<String> namesTaking(Option option) {
        return formats.stream()
                .filter(format -> format.options().contains(option))
                .map(Format::name)
                .toList();
    }

    /** Refuses a wrong format or option, as far as that shows without the source. */
    void check(ImportRequest request) {
        Options given = new Options(request.options());
        if (request.format() == null) {
            checkOptions("An import", options(), given);
        } else {
            checkOptions(named(request.format()), given);
        }
    }

    /** The format that the request names, or else the one that the source is in. */
    Format of(ImportRequest request, Source source) throws IOException {
        Options given = new Options(request.options());
        Format format = request.format() == null ? detect(source, given) : named(request.format());
        checkOptions(format, given);
        return format;
    }

    private Format named(String name) {
        return formats.stream()
                .filter(format -> format.name().equals(name))
                .findFirst()
                .orElseThrow(() -> WindrowException.field(
                        ErrorCode.INVALID_REQUEST,
                        "/format",
                        "There is no format '%s'. Use %s, or leave it out to have it detected."
                                .formatted(name, String.join(", ", names()))));
    }

    private Format detect(Source source, Options given) throws IOException {
        for (Format format : formats) {
            if (format.isChosenBy(given)) {
                return format;
            }
        }
        for (Format format : formats) {
            if (format.recognises(source, given)) {
                return format;
            }
        }
        throw Source.invalid("'%s' holds nothing in a known format. Name a file or folder in format %s."
                .formatted(source.name(), String.join(", ", names())));
    }

    private static void checkOptions(Format format, Options given) {
        checkOptions("Format '%s'".formatted(format.name()), format.options(), given);
        format.checkOptions(given);
    }

    /** @param owner starts the error's sentence */
    static void checkOptions(String owner, List<Option> known, Options given) {
        Set<String> names = known.stream().map(Option::name).collect(Collectors.toCollection(TreeSet::new));
        for (String name : given.values().keySet()) {
            if (!names.contains(name)) {
                String fix = names.isEmpty() ? "Leave it out." : "Its options are " + names + ".";
                throw WindrowException.field(
                        ErrorCode.UNKNOWN_FIELD,
                        "/options/" + name.replace("~", "~0").replace("/", "~1"),
                        "%s has no option '%s'. %s".formatted(owner, name, fix));
            }
        }
        known.forEach(option -> option.earlyCheck().accept(given));
    }
}
