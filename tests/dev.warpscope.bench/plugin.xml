<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
	<extension id="application" point="org.eclipse.core.runtime.applications">
		<application cardinality="singleton-global" thread="main" visible="true">
			<run class="dev.warpscope.bench.BenchApplication"/>
		</application>
	</extension>
</plugin>
