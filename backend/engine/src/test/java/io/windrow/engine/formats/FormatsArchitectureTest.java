package io.windrow.engine.formats;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.parquet.ParquetFile;
import io.windrow.engine.table.TableWriter;
import org.junit.jupiter.api.Test;

class FormatsArchitectureTest {
    private static final String ROOT = "io.windrow.engine.formats";
    private static final String MAIN_CLASSES =
            Importer.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    private static final JavaClasses FORMATS = new ClassFileImporter()
            .withImportOption(location -> location.contains(MAIN_CLASSES))
            .importPackages(ROOT);

    /** Every other package below the root is a format. */
    private static final DescribedPredicate<JavaClass> SHARED = resideInAnyPackage(
            ROOT + ".contract..", ROOT + ".source..", ROOT + ".files..", ROOT + ".text..", ROOT + ".episodes..");

    @Test
    void aFormatUsesAnotherOnlyThroughItsFormatClassOrTheParquetReader() {
        slices().matching(ROOT + ".(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(alwaysTrue(), SHARED)
                .ignoreDependency(not(SHARED), assignableTo(Format.class).or(belongToAnyOf(ParquetFile.class)))
                .check(FORMATS);
    }

    @Test
    void onlyTheRegistrationNamesAFormat() {
        noClasses()
                .that()
                .resideInAPackage(ROOT)
                .and()
                .doNotBelongToAnyOf(Formats.class)
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".*..").and(not(SHARED)))
                .check(FORMATS);
    }

    @Test
    void noFormatWritesTablesItself() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(ImportWriter.class, SpreadImport.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(TableWriter.class)
                .check(FORMATS);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.windrow.engine.(**)").should().beFreeOfCycles().check(FORMATS);
    }
}
