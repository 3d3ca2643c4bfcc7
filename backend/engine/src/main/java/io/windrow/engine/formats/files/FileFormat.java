package io.windrow.engine.formats.files;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.Format;
import io.windrow.engine.formats.ImportContext;
import io.windrow.engine.formats.ImportPreview;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.WriteResult;
import io.windrow.engine.table.WriteTarget;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A format whose files each hold rows. A folder's table gets every column that any of its files has. */
public abstract class FileFormat implements Format {
    private static final int NAMES_IN_A_WARNING = 5;
    private static final int PREVIEW_ROWS = 10;
    private static final int PREVIEW_FILES = 20;
    private static final int ROWS_SEARCHED_FOR_A_PREVIEW = 200_000;
    private static final int LONGEST_PREVIEW_VALUE = 200;

    /** In lower case, without the dot or a {@code .gz} or {@code .zst}. */
    public abstract Set<String> extensions();

    /** Whether a file with another extension, or none, is in this format. It gets the first 8 bytes. */
    public boolean startsWith(String head) {
        return false;
    }

    /** Whether a file that would be passed over in a folder is in this format when it is the whole source. */
    public boolean takesAlone(SourceFile file) {
        return false;
    }

    public abstract List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException;

    /** Whether the files are text that states no types. Its decimals turn a table's integer column into doubles. */
    protected boolean guessesTypes() {
        return false;
    }

    @Override
    public Set<String> optionNames() {
        return Set.of(Where.OPTION);
    }

    @Override
    public void checkOptions(Map<String, Object> values) {
        Where.check(new Options(values));
    }

    @Override
    public final boolean recognises(Source source) throws IOException {
        return recognises(source, Map.of());
    }

    @Override
    public boolean recognises(Source source, Map<String, Object> options) throws IOException {
        return !Listing.of(source, this, false, new Where(new Options(options)))
                .data()
                .isEmpty();
    }

    /** Those that {@code where} does not rule out. */
    protected final List<SourceFile> dataFiles(Source source, Map<String, Object> options) throws IOException {
        Where where = new Where(new Options(options));
        List<SourceFile> files = Listing.of(source, this, false, where).data();
        return where.possible(files, FolderKeys.of(files, Map.of()));
    }

    @Override
    public final WriteResult importFrom(Source source, ImportContext context) throws IOException {
        try {
            return write(source, context, false);
        } catch (RuntimeException e) {
            if (Stream.iterate((Throwable) e, Objects::nonNull, Throwable::getCause)
                    .noneMatch(Survey.WrongGuess.class::isInstance)) {
                throw e;
            }
            return write(source, context, true);
        }
    }

    private WriteResult write(Source source, ImportContext context, boolean whole) throws IOException {
        Survey survey = survey(source, context, whole);
        Where where = new Where(survey.options());
        Folder folder = folder(survey, context, where, Integer.MAX_VALUE);
        Predicate<InternalRow> isWanted;
        try {
            isWanted = where.rowTest(folder.columns());
        } catch (WindrowException e) {
            // Further down, text may have the column that is named, or give it its type.
            throw guessesTypes() && !whole ? new Survey.WrongGuess() : e;
        }
        try (TableWriter writer = guessesTypes()
                ? context.openWideningWriter(folder.columns())
                : context.openWriter(folder.columns(), Map.of())) {
            folder.writeTo(writer, isWanted, source, context.progress());
            survey.warnings().forEach((detail, code) -> context.progress().warn(code, detail));
            return context.commit(writer);
        }
    }

    @Override
    public final ImportPreview preview(Source source, ImportContext context) throws IOException {
        try {
            return preview(survey(source, context, false), context);
        } catch (Survey.WrongGuess e) {
            return preview(survey(source, context, true), context);
        }
    }

    private ImportPreview preview(Survey survey, ImportContext context) throws IOException {
        Where where = new Where(survey.options());
        Folder folder = folder(survey, context, where, PREVIEW_FILES);
        RowType type = Widening.struct(folder.columns());
        List<JsonNode> rows = firstRows(folder, where).stream()
                .map(row -> shortened(ValueWriter.struct(row, type)))
                .toList();
        if (rows.isEmpty() && where.isSet()) {
            survey.warn("NO_MATCH", "No row at the start of the source matches options.where. The import reads on.");
        }
        return new ImportPreview(
                name(),
                folder.columns().stream()
                        .map(column -> new ImportPreview.PreviewColumn(
                                column.name(),
                                Types.describe(column.type()).replace(Widening.ALWAYS_NULL.asSQLString(), "STRING")))
                        .toList(),
                rows,
                survey.detected(),
                List.copyOf(survey.warnings().keySet()));
    }

    /** Those of the first file, or with {@code where}, the first that match in any. */
    private static List<InternalRow> firstRows(Folder folder, Where where) throws IOException {
        Predicate<InternalRow> isWanted = where.rowTest(folder.columns());
        List<InternalRow> found = new ArrayList<>();
        int left = ROWS_SEARCHED_FOR_A_PREVIEW;
        for (SurveyedFile file : where.isSet() ? folder.files() : folder.files().subList(0, 1)) {
            try (FileRows rows = file.open()) {
                for (InternalRow row; found.size() < PREVIEW_ROWS && left-- > 0 && (row = rows.next()) != null; ) {
                    if (isWanted.test(row)) {
                        found.add(row);
                    }
                }
            }
        }
        return found;
    }

    private static JsonNode shortened(ObjectNode values) {
        values.properties().stream()
                .filter(field -> field.getValue().toString().length() > LONGEST_PREVIEW_VALUE)
                .forEach(field -> field.setValue(values.stringNode(Wording.brief(
                        field.getValue().isString() ? field.getValue().asString() : field.getValue()))));
        return values;
    }

    /** Text is read as the types of the table that it goes into, so that a day of whole numbers fits a column of floats. */
    private static Survey survey(Source source, ImportContext context, boolean whole) {
        Options options = new Options(context.request().options());
        Map<String, DataType> types = tableTypes(context);
        types.putAll(options.types());
        return new Survey(source, options, types, whole, context.progress(), new TreeMap<>(), new LinkedHashMap<>());
    }

    private static Map<String, DataType> tableTypes(ImportContext context) {
        Map<String, DataType> types = new HashMap<>();
        WriteTarget.columns(context.warehouse(), context.request().table())
                .forEach(column -> types.put(column.name(), column.type().nullable()));
        return types;
    }

    /** Surveys the files that {@code where} does not rule out. */
    private Folder folder(Survey survey, ImportContext context, Where where, int mostFiles) throws IOException {
        List<SourceFile> files = list(survey, context, where);
        FolderKeys keys = FolderKeys.of(files, tableTypes(context));
        while (true) {
            List<SourceFile> possible = where.possible(files, keys);
            if (possible.isEmpty()) {
                throw where.rulesOutAll(files);
            }
            List<SurveyedFile> surveyed = survey(possible.subList(0, Math.min(possible.size(), mostFiles)), survey);
            if (possible.size() == files.size() || !where.wasMisled(surveyed, keys)) {
                return Folder.of(surveyed, keys);
            }
        }
    }

    private List<SourceFile> list(Survey survey, ImportContext context, Where where) throws IOException {
        boolean isNamed = context.request().format() != null;
        Listing.refuseOtherLayouts(survey.source(), isNamed);
        Listing listing = Listing.of(survey.source(), this, isNamed, where);
        if (listing.data().isEmpty()) {
            throw Source.invalid("'%s' holds no %s file. Name a file that ends in .%s, or a folder that has some."
                    .formatted(survey.source().name(), name(), String.join(" or .", new TreeSet<>(extensions()))));
        }
        List<String> leftOut = listing.leftOut();
        if (!leftOut.isEmpty()) {
            survey.warn(
                    "FILES_LEFT_OUT",
                    "Left out %d file(s) that are not %s, whose path has a name starting with '_', or that a state.json does not list, such as %s."
                            .formatted(
                                    leftOut.size(),
                                    name(),
                                    leftOut.subList(0, Math.min(leftOut.size(), NAMES_IN_A_WARNING))));
        }
        return listing.data();
    }

    /** Surveys files that state their own types. */
    protected static List<SurveyedFile> each(List<SourceFile> files, Survey survey, Surveyor surveyor)
            throws IOException {
        List<SurveyedFile> surveyed = new ArrayList<>();
        for (SourceFile file : files) {
            survey.progress().checkCancelled();
            survey.progress().report(surveyed.size(), files.size(), "files");
            surveyed.add(FlatArrays.restore(surveyor.survey(file)));
        }
        return surveyed;
    }

    /** Reads one file's schema. */
    protected interface Surveyor {
        SurveyedFile survey(SourceFile file) throws IOException;
    }
}
