<?xml version="1.0"?>
<us-patent-grant date-publ="20200131"><invention-title>Lamp</invention-title>
<inventor><first-name>Ann</first-name><last-name>Müller</last-name></inventor>
<description><heading>FIELD</heading><p>It glows at 80 °C.</p></description></us-patent-grant>
<?xml version="1.0"?>
<us-patent-application><invention-title>Screen</invention-title>
<claims><claim><claim-text>1. A phosphor:<claim-text>with Eu<sup>2+</sup>.</claim-text></claim-text></claim></claims></us-patent-application>
