package io.windrow.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.windrow.engine");

    private static void assertOnlyUsedIn(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(ENGINE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.windrow.engine.(*)..").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void engineKnowsNothingOfTheServer() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..", "io.windrow.server..")
                .check(ENGINE);
    }

    @Test
    void outsideTableOnlyPaimonsRowsAndTypesAreUsed() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine.table..")
                .should()
                .dependOnClassesThat(resideInAPackage("org.apache.paimon..")
                        .and(resideOutsideOfPackages(
                                "org.apache.paimon.types..", "org.apache.paimon.data..", "org.apache.paimon.memory..")))
                .check(ENGINE);
    }

    @Test
    void ffmpegAndArrowEachHaveOneHome() {
        assertOnlyUsedIn("org.bytedeco..", "..engine.media..");
        assertOnlyUsedIn("org.apache.arrow..", "..engine.batch..", "..engine.formats..");
    }

    @Test
    void kindIsKnownOnlyWhereItIsRegistered() {
        assertOnlyUsedIn("..engine.windows..", "..engine.windows..", "..engine.version..");
        assertOnlyUsedIn("..engine.sequences..", "..engine.sequences..", "..engine.version..");
        assertOnlyUsedIn("..engine.temporal..", "..engine.temporal..", "..engine.version..");
        assertOnlyUsedIn("..engine.mixture..", "..engine.mixture..", "..engine.version..");
    }
}
