package io.windrow.engine.formats.files;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;

/** A format whose files each hold rows. A folder's table gets every column that any of its files has. */
public abstract class FileFormat implements Format {
    private static final int NAMES_IN_A_WARNING = 5;

    private static final int PREVIEW_FILES = 20;

    /**
     * The extensions of this format's files, in lower case, without the dot and without {@code .gz} or {@code .zst}.
     */
    public abstract Set<String> extensions();

    /** Whether a file with another extension, or none, is in this format. It gets the first 8 bytes. */
    public boolean startsWith(String head) {
        return false;
    }

    /** Whether to take a file that is the whole source, although its extension would not count in a folder. */
    public boolean takesAlone(SourceFile file) {
        return false;
    }

    public abstract List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException;

    /** Whether types are guessed from text. If so, appending decimals turns a table's integer column into doubles. */
    protected boolean guessesTypes() {
        return false;
    }

    @Override
    public List<Option> options() {
        return List.of(Where.OPTION);
    }

    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        return !Listing.of(source, this, false, new Where(options)).data().isEmpty();
    }

    /** The source's data files in this format, except those in folders that {@code options.where} rules out. */
    protected final List<SourceFile> dataFiles(Source source, Options options) throws IOException {
        Where where = new Where(options);
        List<SourceFile> files = Listing.of(source, this, false, where).data();
        return where.possible(files, FolderKeys.of(files, Map.of()));
    }

    @Override
    public final Rows read(Reading reading) throws IOException {
        // Text is read as the types of the table that it goes into, so a file of whole numbers fits a column of floats.
        Map<String, DataType> types = tableTypes(reading);
        types.putAll(reading.options().types());
        Survey survey = new Survey(
                reading.source(), reading.options(), types, !reading.mayGuess(), reading.progress(), reading.notes());
        Where where = new Where(reading.options());
        Folder folder = folder(survey, reading, where);
        Predicate<InternalRow> isWanted;
        try {
            isWanted = where.rowTest(folder.columns());
        } catch (WindrowException e) {
            // A later line of text may have the column that the condition names, or may give it another type.
            throw guessesTypes() && reading.mayGuess() && !reading.isPreview() ? new WrongGuess() : e;
        }
        return new FolderRows(folder, isWanted, guessesTypes(), reading);
    }

    private static Map<String, DataType> tableTypes(Reading reading) {
        Map<String, DataType> types = new HashMap<>();
        reading.target()
                .columns()
                .forEach(column -> types.put(column.name(), column.type().nullable()));
        return types;
    }

    /** Surveys the files that {@code where} does not rule out. */
    private Folder folder(Survey survey, Reading reading, Where where) throws IOException {
        List<SourceFile> files = list(survey, reading.isNamed(), where);
        FolderKeys keys = FolderKeys.of(files, tableTypes(reading));

        while (true) {
            List<SourceFile> possible = where.possible(files, keys);
            if (possible.isEmpty()) {
                throw where.rulesOutAll(files);
            }
            List<SurveyedFile> surveyed =
                    survey(reading.isPreview() ? firstFew(possible, survey.source()) : possible, survey);
            if (possible.size() == files.size() || !where.wasMisled(surveyed, keys)) {
                boolean unrelated = UnrelatedFiles.note(surveyed, files, reading.notes());
                // Their columns may not even merge, and a preview must still be able to offer a table for each.
                return Folder.of(unrelated && reading.isPreview() ? surveyed.subList(0, 1) : surveyed, keys);
            }
        }
    }

    /** The files that a preview reads: at least one, and of a remote source no more than half of what it may download. */
    private static List<SourceFile> firstFew(List<SourceFile> files, Source source) {
        int count = 1;
        for (long bytes = files.get(0).bytes(); count < Math.min(files.size(), PREVIEW_FILES); count++) {
            bytes += files.get(count).bytes();
            if (bytes > source.downloadsLeft() / 2) {
                break;
            }
        }
        return files.subList(0, count);
    }

    private List<SourceFile> list(Survey survey, boolean isNamed, Where where) throws IOException {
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

    /** Surveys files one by one. It suits formats whose files state their own types. */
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
