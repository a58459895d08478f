package dev.firesteel;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// The engine's packages depend one way, so that a stage can be changed without reading those built on it.
final class ArchitectureTest {
    /// Each package may use those before it.
    private static final List<String> ORDER = List.of("""
            error config type metrics memory fs vector expression function plan catalog sql analyzer optimizer
            codegen shuffle storage operator source python planner scheduler cluster ui api""".split("\\s+"));

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.firesteel");

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        classes().should().resideInAnyPackage(patterns(0, ORDER.size())).check(ENGINE);
    }

    @TestFactory
    Stream<DynamicTest> noPackageUsesALaterOne() {
        return IntStream.range(0, ORDER.size() - 1)
                .mapToObj(place -> DynamicTest.dynamicTest(
                        ORDER.get(place),
                        () -> noClasses()
                                .that()
                                .resideInAnyPackage(patterns(place, place + 1))
                                .should()
                                .dependOnClassesThat()
                                .resideInAnyPackage(patterns(place + 1, ORDER.size()))
                                .allowEmptyShould(true)
                                .check(ENGINE)));
    }

    private static String[] patterns(int from, int to) {
        return ORDER.subList(from, to).stream()
                .map("dev.firesteel.%s.."::formatted)
                .toArray(String[]::new);
    }
}
