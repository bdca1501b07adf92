<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
   <extension id="tour" point="org.eclipse.core.runtime.applications">
      <application>
         <run class="dev.warpscope.project.samples.Tour"/>
      </application>
   </extension>
   <extension point="org.eclipse.ui.newWizards">
      <category id="dev.warpscope.project.wizards" name="%cuda"/>
      <wizard id="dev.warpscope.project.newProject" name="%newProject" category="dev.warpscope.project.wizards"
            class="dev.warpscope.project.wizards.NewProjectWizard" icon="icons/project.png" project="true"
            finalPerspective="org.eclipse.cdt.ui.CPerspective"
            preferredPerspectives="org.eclipse.cdt.ui.CPerspective,org.eclipse.debug.ui.DebugPerspective">
         <description>%newProject.description</description>
      </wizard>
      <wizard id="dev.warpscope.project.samples" name="%samples" category="org.eclipse.ui.Examples"
            class="dev.warpscope.project.wizards.SamplesWizard" icon="icons/project.png" project="true"
            finalPerspective="org.eclipse.cdt.ui.CPerspective"
            preferredPerspectives="org.eclipse.cdt.ui.CPerspective,org.eclipse.debug.ui.DebugPerspective">
         <description>%samples.description</description>
      </wizard>
   </extension>
   <extension point="org.eclipse.ui.perspectiveExtensions">
      <perspectiveExtension targetID="org.eclipse.cdt.ui.CPerspective">
         <newWizardShortcut id="dev.warpscope.project.newProject"/>
      </perspectiveExtension>
      <perspectiveExtension targetID="org.eclipse.debug.ui.DebugPerspective">
         <newWizardShortcut id="dev.warpscope.project.newProject"/>
      </perspectiveExtension>
      <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective">
         <newWizardShortcut id="dev.warpscope.project.newProject"/>
      </perspectiveExtension>
   </extension>
</plugin>
