package dev.warpscope.ui.debugview;

import java.util.Map;

import org.eclipse.cdt.dsf.ui.viewmodel.properties.LabelAttribute;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.LabelColumnInfo;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.LabelText;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.PropertiesBasedLabelProvider;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IElementLabelProvider;

/** Lets a node give some of its rows a ready-made text, and leave the others to CDT. */
final class Labels {
	/** The property that holds a row's whole text. */
	static final String TEXT = "dev.warpscope.text";

	private Labels() {
	}

	/** CDT's labels, with {@link #TEXT} and the given attributes taking precedence. */
	static IElementLabelProvider preferring(IElementLabelProvider cdt, LabelAttribute... more) {
		PropertiesBasedLabelProvider provider = (PropertiesBasedLabelProvider) cdt;
		LabelColumnInfo column = provider.getColumnInfo(PropertiesBasedLabelProvider.ID_COLUMN_NO_COLUMNS);
		column.insertAttribute(new LabelText("{0}", new String[] {TEXT}) {
			@Override
			public boolean isEnabled(IStatus status, Map<String, Object> properties) {
				return properties.get(TEXT) != null;
			}
		});
		for (LabelAttribute attribute : more) {
			column.insertAttribute(attribute);
		}
		// Setting it again makes the provider ask for the new property.
		provider.setColumnInfo(PropertiesBasedLabelProvider.ID_COLUMN_NO_COLUMNS, column);
		return provider;
	}
}
