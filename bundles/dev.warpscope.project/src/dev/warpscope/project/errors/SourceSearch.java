package dev.warpscope.project.errors;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

import org.eclipse.cdt.core.dom.ast.ASTGenericVisitor;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.model.CoreModel;
import org.eclipse.cdt.core.model.ITranslationUnit;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;

/**
 * Finds the source line for a message of ptxas or nvlink, which know only symbols. The files are parsed afresh,
 * without their headers, since the index may lag behind the build. Where several places fit, none is guessed at.
 */
record SourceSearch(IProject project) {
	/** A line of a file; with line 0, the whole file or project. */
	record Hit(IResource resource, int line) {
	}

	Hit find(BuildMessage.Place place) {
		try {
			if (place instanceof BuildMessage.Symbol symbol) {
				List<Hit> hits = search(symbol.unit(), symbol.name(), node -> matches(node, symbol));
				// Every use of a missing symbol is at fault, so the first will do.
				return symbol.used() && !hits.isEmpty() ? hits.get(0) : only(hits);
			}
			if (place instanceof BuildMessage.Assembly assembly) {
				return only(search(assembly.unit(), "asm", node -> node instanceof IASTASMDeclaration
						&& node.getRawSignature().contains(assembly.word())));
			}
		} catch (CoreException e) {
			Platform.getLog(SourceSearch.class).log(e.getStatus());
		}
		return only(List.of());
	}

	private static boolean matches(IASTNode node, BuildMessage.Symbol symbol) {
		if (!(node instanceof IASTName name) || !symbol.name().equals(new String(name.getSimpleID()))) {
			return false;
		}
		return symbol.used() ? name.getParent() instanceof IASTExpression
				: name.getParent() instanceof IASTDeclarator && name.isDefinition();
	}

	private Hit only(List<Hit> hits) {
		if (hits.size() == 1) {
			return hits.get(0);
		}
		List<IResource> files = hits.stream().map(Hit::resource).distinct().toList();
		return new Hit(files.size() == 1 ? files.get(0) : project, 0);
	}

	/** The places in the file being built or, if it has none, in all the project's CUDA files. */
	private List<Hit> search(String unit, String word, Predicate<IASTNode> wanted) throws CoreException {
		List<IFile> files = new ArrayList<>();
		project.accept(proxy -> {
			if (proxy.getType() == IResource.FILE && proxy.getName().matches(".*\\.cuh?")) {
				files.add((IFile) proxy.requestResource());
			}
			return true;
		}, IResource.NONE);
		List<Hit> hits = search(files.stream().filter(file -> file.getName().equals(unit + ".cu")).toList(), word,
				wanted);
		return hits.isEmpty() ? search(files, word, wanted) : hits;
	}

	private static List<Hit> search(List<IFile> files, String word, Predicate<IASTNode> wanted) throws CoreException {
		List<Hit> hits = new ArrayList<>();
		for (IFile file : files) {
			if (CoreModel.getDefault().create(file) instanceof ITranslationUnit source
					&& new String(source.getContents()).contains(word)) {
				collect(source.getAST(null, ITranslationUnit.AST_SKIP_ALL_HEADERS), wanted,
						line -> hits.add(new Hit(file, line)));
			}
		}
		return hits;
	}

	private static void collect(IASTTranslationUnit tree, Predicate<IASTNode> wanted, Consumer<Integer> lines) {
		if (tree == null) {
			return;
		}
		tree.accept(new ASTGenericVisitor(true) {
			@Override
			protected int genericVisit(IASTNode node) {
				if (wanted.test(node) && node.getFileLocation() != null) {
					lines.accept(node.getFileLocation().getStartingLineNumber());
				}
				return PROCESS_CONTINUE;
			}
		});
	}
}
