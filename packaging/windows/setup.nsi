; The Windows setup program. packaging/installers.py defines VERSION, APP, ICON, PICTURE and SETUP.
Target amd64-unicode
SetCompressor /SOLID lzma
; In megabytes. The two programs hold the same modules, which are then stored once.
SetCompressorDictSize 32
ManifestDPIAware true
RequestExecutionLevel user

Name "gmdesk ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\gmdesk"
BrandingText " "

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "gmdesk"
VIAddVersionKey FileDescription "gmdesk setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define WINDOW "$INSTDIR\gmdesk-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\gmdesk"
!define ASSOCIATIONS_CHANGED 0x08000000

InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "This installs gmdesk for you alone, in place of any earlier version.$\n$\nYour campaigns stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "gmdesk is in the Start menu, and opens .gmdesk files."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns and their backups stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nothing write to a running program, and half of an old version must not stay under a new one.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${ExitDo}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "gmdesk is running. Close it, then press Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel 1
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only by name, so that a campaign saved beside the program stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\gmdesk.exe"
    ${If} ${FileExists} "${WINDOW}"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "${WINDOW}"
    Delete "$INSTDIR\gmdesk.exe"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${APP}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The shortcut starts in this folder.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\gmdesk.lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.gmdesk" "" "gmdesk.campaign"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign" "" "gmdesk campaign"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign\shell\open\command" "" '"${WINDOW}" "%1"'
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

    WriteRegStr HKCU "${LISTING}" DisplayName "gmdesk"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\gmdesk.lnk"
    DeleteRegKey HKCU "${CLASSES}\.gmdesk"
    DeleteRegKey HKCU "${CLASSES}\gmdesk.campaign"
    DeleteRegKey HKCU "${LISTING}"
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
SectionEnd
