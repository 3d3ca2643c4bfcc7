package io.windrow.engine.formats.gluonts;

import io.windrow.engine.formats.arrow.ArrowFormat;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.files.FileFormat;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.files.Where;
import io.windrow.engine.formats.jsonl.JsonLinesFormat;
import io.windrow.engine.formats.parquet.ParquetFormat;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** GluonTS's series, in JSON Lines, Arrow or Parquet: a row for each series, or for each of its steps. */
public final class GluonTsFormat extends FileFormat {
    static final String START = "start";
    static final String TARGET = "target";
    /** The column in which GluonTS notes the file that a series came from. It is not imported. */
    private static final String BOOKKEEPING = "source";

    private static final Option EXPLODE =
            Option.of("explode", Option.ValueType.BOOLEAN, "A row for each step of a series");
    private static final Option FREQ = Option.of("freq", Option.ValueType.TEXT, "With explode, the period of a step");

    private final JsonLinesFormat json = new JsonLinesFormat();
    private final List<FileFormat> containers = List.of(new ArrowFormat(), new ParquetFormat(), json);

    @Override
    public String name() {
        return "gluonts";
    }

    @Override
    public Set<String> extensions() {
        return containers.stream()
                .flatMap(format -> format.extensions().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public List<Option> options() {
        return List.of(EXPLODE, FREQ, TextFile.ENCODING, Option.TYPES, Where.OPTION);
    }

    @Override
    public boolean isChosenBy(Options options) {
        return options.has(EXPLODE);
    }

    @Override
    protected boolean guessesTypes() {
        return true;
    }

    @Override
    public void checkOptions(Options options) {
        json.checkOptions(options);
        if (period(options) != null && !explodes(options)) {
            throw Options.invalid("freq", "goes only with explode. Remove it, or set options.explode to true.");
        }
    }

    private static boolean explodes(Options options) {
        return Objects.equals(options.get(EXPLODE, Boolean.class, any -> true, "true or false"), true);
    }

    private static @Nullable Period period(Options options) {
        String freq = options.get(FREQ, String.class, given -> Period.parse(given) != null, Period.EXPECTED);
        return freq == null ? null : Period.parse(freq);
    }

    /** Only JSON is detected as GluonTS, because Arrow and Parquet series are read correctly by their own formats. */
    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        List<SourceFile> files = dataFiles(source, options);
        if (files.isEmpty()
                || !files.stream().allMatch(file -> json.extensions().contains(Listing.extension(file)))) {
            return false;
        }
        JsonNode first = JsonLinesFormat.firstObject(Survey.glance(source), files.get(files.size() - 1));
        return first.path(START).isString() && first.path(TARGET).isArray();
    }

    @Override
    public List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException {
        FileFormat container = containers.stream()
                .filter(format -> format.extensions().contains(Listing.extension(files.get(0))))
                .findFirst()
                .orElse(json);
        List<SurveyedFile> series = new ArrayList<>();
        for (SurveyedFile file :
                container.survey(files, container.equals(json) ? withJsonTypes(survey, files.get(0)) : survey)) {
            series.add(checked(file));
        }
        if (!explodes(survey.options())) {
            return series;
        }
        String stored = series.get(0).metadata().get("freq");
        Period period = Optional.ofNullable(period(survey.options()))
                .or(() -> Optional.ofNullable(stored).map(Period::parse))
                .orElseThrow(() -> Options.needed(
                        "freq",
                        "The series do not say how far apart their steps are. Set options.freq to " + Period.EXPECTED
                                + "."));
        survey.detected().put("freq", period.toString());
        return SeriesSteps.of(series, period);
    }

    /**
     * Sets the types of a JSON series. GluonTS writes a missing value as "NaN", which would otherwise make a column
     * text.
     */
    private static Survey withJsonTypes(Survey survey, SourceFile file) throws IOException {
        Map<String, DataType> types =
                new HashMap<>(Map.of(START, DataTypes.TIMESTAMP(6), BOOKKEEPING, DataTypes.STRING()));
        JsonLinesFormat.firstObject(survey, file).forEachEntry((name, value) -> {
            int depth = (int) Stream.iterate(value, JsonNode::isArray, list -> list.path(0))
                    .count();
            if (depth > 0 && (name.equals(TARGET) || name.endsWith("_real"))) {
                types.put(name, Types.nested(DataTypes.DOUBLE(), depth));
            }
        });
        types.putAll(explodes(survey.options()) ? survey.options().types() : survey.types());
        return survey.withTypes(types);
    }

    private static SurveyedFile checked(SurveyedFile file) {
        int start = file.positionOf(START);
        int target = file.positionOf(TARGET);
        if (start < 0
                || target < 0
                || !file.columns().get(start).type().is(DataTypeFamily.TIMESTAMP)
                || file.columns().get(target).dimensions().isEmpty()) {
            throw Source.invalid(
                    "'%s' holds no GluonTS series, which have a time 'start' and a list 'target'. Import it in another format."
                            .formatted(file.file().path()));
        }
        List<Column> kept = file.columns().stream()
                .filter(column -> !column.name().equals(BOOKKEEPING))
                .toList();
        List<InternalRow.FieldGetter> getters = kept.stream()
                .map(column -> InternalRow.createFieldGetter(column.type(), file.positionOf(column.name())))
                .toList();
        return file.map(
                kept,
                row -> GenericRow.of(getters.stream()
                        .map(getter -> getter.getFieldOrNull(row))
                        .toArray()));
    }
}
