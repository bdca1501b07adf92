import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;

import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * Lists the skipped and failed tests of all modules with their reasons, which Maven's output leaves out, and then the
 * totals. Arguments: the folder to search for Surefire reports, then the name and reason of each module left out.
 */
public final class TestSummary {
	private static final int REASON_LENGTH = 300;

	private final List<String> skipped = new ArrayList<>();
	private final List<String> failed = new ArrayList<>();
	private int passed;

	private TestSummary() {
	}

	public static void main(String[] args) throws IOException, ParserConfigurationException {
		TestSummary summary = new TestSummary();
		for (Path report : reports(Path.of(args[0]))) {
			try {
				summary.countSuite(DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile())
						.getDocumentElement());
			} catch (SAXException e) {
				summary.failed.add(report.getFileName() + ": the report is cut short, as when a run is killed");
			}
		}
		for (int i = 1; i + 1 < args.length; i += 2) {
			summary.skipped.add(args[i] + ": " + args[i + 1]);
		}
		summary.print();
		System.exit(summary.failed.isEmpty() && summary.passed > 0 ? 0 : 1);
	}

	private static List<Path> reports(Path folder) throws IOException {
		try (Stream<Path> files = Files.walk(folder)) {
			return files.filter(file -> file.toString().matches(".*/surefire-reports/TEST-[^/]*\\.xml")).sorted()
					.toList();
		}
	}

	private void countSuite(Element suite) {
		NodeList tests = suite.getElementsByTagName("testcase");
		if (tests.getLength() == 0) {
			// Surefire records no reason for this case.
			String name = suite.getAttribute("name");
			skipped.add(name + ": the whole class, by an assumption in its @BeforeAll method"
					+ (name.endsWith("GpuTest") ? "; it needs an NVIDIA GPU" : ""));
		}
		for (int i = 0; i < tests.getLength(); i++) {
			count((Element) tests.item(i));
		}
	}

	private void count(Element test) {
		String method = test.getAttribute("name");
		String name = test.getAttribute("classname") + (method.isEmpty() ? "" : "." + method) + ": ";
		Optional<String> failure = reason(test, "failure").or(() -> reason(test, "error"));
		Optional<String> skip = reason(test, "skipped");
		if (failure.isPresent()) {
			failed.add(name + failure.get());
		} else if (skip.isPresent()) {
			skipped.add(name + skip.get());
		} else {
			passed++;
		}
	}

	/** The first line of the message or, where there is none, of the stack trace. */
	private static Optional<String> reason(Element test, String outcome) {
		return Optional.ofNullable((Element) test.getElementsByTagName(outcome).item(0))
				.map(element -> (element.getAttribute("message") + "\n" + element.getTextContent()).strip())
				.map(text -> text.lines().findFirst().orElse("no reason given"))
				.map(line -> line.replaceFirst("^(org\\.opentest4j\\.\\w+: )?(Assumption failed: )?", ""))
				.map(line -> line.substring(0, Math.min(line.length(), REASON_LENGTH)));
	}

	private void print() {
		skipped.forEach(line -> System.out.println("SKIPPED " + line));
		failed.forEach(line -> System.out.println("FAILED " + line));
		System.out.printf("%d passed, %d failed, %d skipped%n", passed, failed.size(), skipped.size());
	}
}
