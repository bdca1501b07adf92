package dev.warpscope.ui.devices;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.Severity;

/** Several findings at a glance, each with its fixes. The evidence is in the tool tips. It wraps and scrolls. */
final class FindingList {
	private static final int GAP = 6;

	private final ScrolledComposite scroller;
	private final Composite rows;
	private final Predicate<Fix> offered;
	private final Consumer<Fix> run;

	/** Fixes that are offered become links; the others read as advice. */
	FindingList(Composite parent, Predicate<Fix> offered, Consumer<Fix> run) {
		this.offered = offered;
		this.run = run;
		scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
		rows = new Composite(scroller, SWT.NONE);
		GridLayoutFactory.fillDefaults().numColumns(2).margins(GAP, 0).spacing(GAP, 2).applyTo(rows);
		scroller.setContent(rows);
		scroller.setExpandHorizontal(true);
		scroller.setExpandVertical(true);
		scroller.setShowFocusedControl(true);
		scroller.addListener(SWT.Resize, event -> wrap());
	}

	Control control() {
		return scroller;
	}

	/** The height at which nothing has to be scrolled. */
	int heightAt(int width) {
		return rows.computeSize(Math.max(1, width), SWT.DEFAULT).y;
	}

	/** Shows one line in place of findings. */
	void say(String text) {
		List.of(rows.getChildren()).forEach(Control::dispose);
		GridDataFactory.fillDefaults().span(2, 1).grab(true, false).indent(0, GAP).applyTo(label(text));
		wrap();
	}

	void show(List<Finding> findings) {
		List.of(rows.getChildren()).forEach(Control::dispose);
		for (Finding finding : findings) {
			Label icon = new Label(rows, SWT.NONE);
			icon.setImage(image(finding.severity()));
			icon.setToolTipText(finding.id().id());
			GridDataFactory.swtDefaults().align(SWT.CENTER, SWT.BEGINNING).span(1, 1 + finding.fixes().size())
					.indent(0, GAP).applyTo(icon);
			Label message = label(finding.message());
			message.setToolTipText(LegacyActionTools.escapeMnemonics(String.join("\n", finding.evidence())));
			GridDataFactory.fillDefaults().grab(true, false).indent(0, GAP).applyTo(message);
			for (Fix fix : finding.fixes()) {
				GridDataFactory.fillDefaults().grab(true, false).indent(GAP, 0)
						.applyTo(offered.test(fix) ? link(fix) : label(Messages.ITEM.text(fix.label())));
			}
		}
		wrap();
	}

	private Label label(String text) {
		Label label = new Label(rows, SWT.WRAP);
		label.setText(LegacyActionTools.escapeMnemonics(text));
		return label;
	}

	private Link link(Fix fix) {
		String text = fix instanceof Fix.CopyText copy ? Messages.COPY_LINK.text(fix.label(), copy.text())
				: fix.label();
		Link link = new Link(rows, SWT.WRAP);
		link.setText(Messages.ITEM.text("<a>" + LegacyActionTools.escapeMnemonics(text).replace('<', '‹') + "</a>"));
		link.addListener(SWT.Selection, event -> run.accept(fix));
		return link;
	}

	private void wrap() {
		scroller.setMinHeight(heightAt(scroller.getClientArea().width));
		rows.layout(true);
	}

	private static Image image(Severity severity) {
		return PlatformUI.getWorkbench().getSharedImages().getImage(switch (severity) {
			case ERROR -> ISharedImages.IMG_OBJS_ERROR_TSK;
			case WARNING -> ISharedImages.IMG_OBJS_WARN_TSK;
			case INFO -> ISharedImages.IMG_OBJS_INFO_TSK;
		});
	}
}
