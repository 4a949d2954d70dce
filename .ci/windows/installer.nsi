; Installs for one user, so it needs no administrator. .ci/installer gives VERSION, FILES and SETUP.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Perceptron Lab"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\perceptron-lab"
!define RUNTIME "$INSTDIR\runtime"
; -I: no other Python on the machine has a say in what is imported.
!define START '-I "${RUNTIME}\main.py"'

Name "${NAME}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${FILES}/runtime/app.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone, with all that it needs."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your own files and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what was installed: the user may have saved work beside it.
!macro RemoveProgram
    ; Windows lets nobody write to a library that is in use.
    ${DoWhile} ${FileExists} "${RUNTIME}\python3.dll"
        ClearErrors
        FileOpen $0 "${RUNTIME}\python3.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDRETRY`
            Abort
        ${EndIf}
    ${Loop}
    ${If} ${FileExists} "$INSTDIR\bin\perceptron-gui.cmd"
        RMDir /r "${RUNTIME}"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\bin\perceptron-gui.cmd"
        RMDir "$INSTDIR\bin"
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function Start
    SetOutPath $DOCUMENTS
    Exec '"${RUNTIME}\pythonw.exe" ${START}'
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath $DOCUMENTS ; Where the shortcuts start.
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${RUNTIME}\pythonw.exe" '${START}' "${RUNTIME}\app.ico"
    CreateShortcut "$SMPROGRAMS\${NAME} command line.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR\bin;%PATH%"'

    WriteRegStr HKCU "${LISTED}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTED}" DisplayIcon "${RUNTIME}\app.ico"
    WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTED}" NoModify 1
    WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$SMPROGRAMS\${NAME} command line.lnk"
    DeleteRegKey HKCU "${LISTED}"
SectionEnd
