package io.windrow.engine.formats.csv;

import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.files.FileFormat;
import io.windrow.engine.formats.files.FileRows;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.CellType;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;

/** CSV and TSV. A column has one type in all of an import's files. */
public final class CsvFormat extends FileFormat {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public Set<String> extensions() {
        return Set.of("csv", "tsv", "tab", "psv");
    }

    /** Excel saves "Unicode Text" as .txt. */
    @Override
    public boolean takesAlone(SourceFile file) {
        return Listing.extension(file).equals("txt");
    }

    @Override
    public List<Option> options() {
        return CsvOptions.ALL;
    }

    @Override
    protected boolean guessesTypes() {
        return true;
    }

    @Override
    public void checkOptions(Options options) {
        var unused =
                List.of(CsvOptions.of(options), options.types(), Optional.ofNullable(TextFile.namedEncoding(options)));
    }

    @Override
    public List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException {
        CsvOptions options = CsvOptions.of(survey.options());
        Map<String, ColumnEvidence> evidence = new LinkedHashMap<>();
        List<CsvLayout> layouts = new ArrayList<>();
        boolean isComplete = true;
        for (SourceFile file : files) {
            CsvLayout layout = CsvLayout.of(TextFile.of(survey, file), options);
            names(layout)
                    .forEach(name ->
                            evidence.computeIfAbsent(name, unused -> new ColumnEvidence(name, survey, options)));
            if (!Objects.equals(options.headerRow(), 0)) {
                layout = layout.without(UnitsRow.suspect(layout, options));
            }
            isComplete &= observe(layout, columns(layout, evidence), options, survey.charactersPerFile(files.size()));
            layouts.add(layout);
        }
        survey.requireTypedColumns(evidence.keySet());
        settleUnits(layouts, evidence, options, isComplete);
        NumberEvidence.Context context = new NumberEvidence.Context(
                evidence.values().stream().mapToInt(ColumnEvidence::provenMark).reduce(0, (a, b) -> a | b),
                layouts.get(0).separator() == ',' || evidence.size() == 1,
                isComplete,
                survey);
        Map<String, CellType> types = new HashMap<>();
        evidence.forEach((name, column) -> types.put(name, column.decide(context)));
        return layouts.stream().map(layout -> surveyed(layout, types, options)).toList();
    }

    /**
     * Decides about each suspected row of units. A confirmed one is left out with a warning, and any other becomes
     * data.
     */
    private static void settleUnits(
            List<CsvLayout> layouts, Map<String, ColumnEvidence> evidence, CsvOptions options, boolean isComplete) {
        List<Boolean> areUnits = layouts.stream()
                .map(layout ->
                        layout.units() != null && layout.units().isConfirmedBy(columns(layout, evidence), options))
                .toList();
        for (int i = 0; i < layouts.size(); i++) {
            CsvLayout layout = layouts.get(i);
            UnitsRow suspect = layout.units();
            if (suspect == null) {
                continue;
            }
            if (areUnits.get(i)) {
                suspect.warn(layout);
            } else if (isComplete) {
                observe(suspect.cells(), suspect.line(), layout, columns(layout, evidence), options);
                layouts.set(i, layout.without(null));
            } else {
                throw new WrongGuess();
            }
        }
    }

    private static List<ColumnEvidence> columns(CsvLayout layout, Map<String, ColumnEvidence> evidence) {
        return names(layout).stream().map(evidence::get).toList();
    }

    private static List<String> names(CsvLayout layout) {
        List<String> names =
                IntStream.range(0, layout.names().size()).mapToObj(layout::name).toList();
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw layout.file().badValue(layout.headerLine(), name, "occurs twice. Rename one of them.");
            }
        }
        return names;
    }

    /** Whether it saw every row. */
    private static boolean observe(CsvLayout layout, List<ColumnEvidence> columns, CsvOptions options, long characters)
            throws IOException {
        long left = characters;
        try (CsvRecords records = layout.open(layout.file().surveying())) {
            for (List<String> cells; (cells = layout.next(records)) != null; ) {
                if (left < 0) {
                    return false;
                }
                left -= observe(cells, records.line(), layout, columns, options);
            }
        }
        return true;
    }

    /** Gives the number of characters in the row. */
    private static long observe(
            List<String> cells, long line, CsvLayout layout, List<ColumnEvidence> columns, CsvOptions options) {
        long characters = 0;
        for (int i = 0; i < columns.size(); i++) {
            String text = Cell.strip(cells.get(i));
            characters += text.length() + 1;
            if (options.isNullWord(text)) {
                columns.get(i).observeNullWord(text);
            } else if (!options.isNull(text)) {
                columns.get(i).observe(text, layout.file().name(), line);
            }
        }
        return characters;
    }

    private static SurveyedFile surveyed(CsvLayout layout, Map<String, CellType> typesByName, CsvOptions options) {
        List<String> names = names(layout);
        CellType[] types = names.stream().map(typesByName::get).toArray(CellType[]::new);
        List<Column> columns = IntStream.range(0, types.length)
                .mapToObj(i -> Column.of(names.get(i), types[i].type()))
                .toList();
        return new SurveyedFile(layout.file().file(), columns, List.of(), Map.of(), bytesRead -> {
            CsvRecords records = layout.open(bytesRead);
            AtomicReference<List<String>> last = new AtomicReference<>(List.of());
            return FileRows.of(
                    () -> {
                        List<String> cells = layout.next(records);
                        if (cells == null) {
                            layout.warnIfTotal(last.getPlain());
                            return null;
                        }
                        last.setPlain(cells);
                        return row(cells, types, layout, records.line(), options);
                    },
                    records);
        });
    }

    private static InternalRow row(
            List<String> cells, CellType[] types, CsvLayout layout, long line, CsvOptions options) {
        GenericRow row = new GenericRow(types.length);
        for (int i = 0; i < types.length; i++) {
            CellType type = types[i];
            String stripped = Cell.strip(cells.get(i));
            if (options.isNull(stripped) || (!Types.isText(type.type()) && options.isNullWord(stripped))) {
                continue;
            }
            Object value = type.parse(type.isText() && !layout.isPadded() ? cells.get(i) : stripped);
            if (value == CellType.MISFIT) {
                throw layout.file().survey().whole()
                        ? layout.file()
                                .badValue(
                                        line,
                                        layout.name(i),
                                        "has '%s', %s. Mend the value, list it in options.null_values, or choose another type in options.types."
                                                .formatted(Wording.brief(stripped), type.whyNot(stripped)))
                        : new WrongGuess();
            }
            row.setField(i, value);
        }
        return row;
    }
}
