package dev.warpscope.project.language;

import org.eclipse.cdt.core.dom.parser.IScannerExtensionConfiguration;
import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.core.parser.IParserLogService;
import org.eclipse.cdt.core.parser.IScannerInfo;
import org.eclipse.cdt.core.parser.IToken;
import org.eclipse.cdt.core.parser.IncludeFileContentProvider;
import org.eclipse.cdt.core.parser.ParserLanguage;
import org.eclipse.cdt.internal.core.parser.scanner.CPreprocessor;

/**
 * CDT's preprocessor, with CUDA's syntax turned into C++ on the way out. It is a subclass and not a wrapper because
 * the parser asks only a {@link CPreprocessor} whether the file is a header and whether completion is under way.
 */
@SuppressWarnings("restriction")
final class CudaScanner extends CPreprocessor {
	private static final String FORMATTER = "org.eclipse.cdt.internal.formatter.CCodeFormatter";

	private final CudaSyntax syntax = new CudaSyntax(this::nextPlainToken, !isForFormatter());
	private boolean reading;

	CudaScanner(FileContent content, IScannerInfo settings, IParserLogService log,
			IScannerExtensionConfiguration configuration, IncludeFileContentProvider files) {
		super(content, settings, ParserLanguage.CPP, log, configuration, files);
	}

	@Override
	public IToken nextToken() throws EndOfFileException {
		// The superclass calls this method again after a _Pragma.
		return reading ? super.nextToken() : syntax.next();
	}

	/**
	 * The formatter walks the tree and the text in step: a rewritten launch derails it, while one that does not parse
	 * is left as it is. Nothing but the stack tells its parse from the others.
	 */
	private static boolean isForFormatter() {
		return StackWalker.getInstance()
				.walk(frames -> frames.anyMatch(frame -> FORMATTER.equals(frame.getClassName())));
	}

	private IToken nextPlainToken() throws EndOfFileException {
		reading = true;
		try {
			return super.nextToken();
		} finally {
			reading = false;
		}
	}
}
