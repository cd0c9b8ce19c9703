# Services where a POST only asks a question: models, translation, maps, search and public data.
- hosts: anthropic.com openrouter.ai openai.com groq.com x.ai mistral.ai deepseek.com nousresearch.com perplexity.ai
    tavily.com exa.ai firecrawl.dev elevenlabs.io generativelanguage.googleapis.com
  acts:
    - access: POST /.../keys|api_keys|api-keys|admin_api_keys|service_accounts|invites
    - change: POST /v1/organization|organizations|fine_tuning
    - send-message: POST /v1/convai/.../outbound-call|batch-calling
    - look: POST ...
  examples:
    curl -d @q.json https://api.anthropic.com/v1/messages: look
    curl -d @k.json https://openrouter.ai/api/v1/keys: access
- hosts: api.cohere.com api.cohere.ai api.together.xyz api.together.ai api.cerebras.ai api.sambanova.ai
    api.deepinfra.com api.moonshot.ai api.moonshot.cn api.z.ai open.bigmodel.cn api.minimax.io api.minimaxi.chat
    api.voyageai.com api.jina.ai integrate.api.nvidia.com router.huggingface.co api-inference.huggingface.co
    models.github.ai dashscope.aliyuncs.com dashscope-intl.aliyuncs.com api.stability.ai fal.run api.assemblyai.com
    api.cartesia.ai
  acts:
    - change: POST /.../fine-tunes|finetuned-models|endpoints|deploy
    - look: POST ...
  examples:
    curl -d @q.json https://api.voyageai.com/v1/embeddings: look
- hosts: api.replicate.com api.deepgram.com api.fireworks.ai openai.azure.com aiplatform.googleapis.com ollama.com
  acts:
    - look: POST /.../predictions|completions|embeddings|responses|listen|speak|chat|generate $,
        POST /.../*:generateContent|*:streamGenerateContent|*:predict|*:countTokens $
  examples:
    curl -d @q.json https://api.replicate.com/v1/predictions: look
# Model servers that people run themselves.
- hosts: "*"
  acts:
    - look: POST /.../v1/chat/completions $, POST /v1/completions|embeddings|rerank $,
        POST /v1/audio/speech|transcriptions|translations $
  examples:
    curl -d @q.json http://gpu.example:8000/v1/chat/completions: look
- hosts: api.deepl.com api-free.deepl.com translation.googleapis.com libretranslate.com api.languagetool.org
    api.cognitive.microsofttranslator.com vision.googleapis.com speech.googleapis.com texttospeech.googleapis.com
    language.googleapis.com
  acts:
    - change: POST /.../glossaries|admin|products|productSets
    - look: POST ...
  examples:
    curl -d text=Hallo -d target_lang=EN https://api-free.deepl.com/v2/translate: look
- hosts: places.googleapis.com routes.googleapis.com maps.googleapis.com addressvalidation.googleapis.com
    airquality.googleapis.com overpass-api.de overpass.kumi.systems nominatim.openstreetmap.org api.openrouteservice.org
    graphhopper.com api.geoapify.com api.geocod.io api.postcodes.io open-meteo.com timeapi.io ip-api.com
  acts:
    - look: POST ...
  examples:
    curl -d @q.txt https://overpass-api.de/api/interpreter: look
- hosts: google.serper.dev serpapi.com api.search.brave.com r.jina.ai s.jina.ai duckduckgo.com api.linkup.so
    api.ydc-index.io algolia.net api.parallel.ai
  acts:
    - fetch: POST /.../search|news|images|places|scholar|extract|fetch|query|queries|html|lite $, POST $
  examples:
    curl -d @q.json https://google.serper.dev/search: fetch
- hosts: api.semanticscholar.org api.usaspending.gov query.wikidata.org eutils.ncbi.nlm.nih.gov pubchem.ncbi.nlm.nih.gov
    api.platform.opentargets.org rest.uniprot.org rest.ensembl.org search.rcsb.org api.reporter.nih.gov export.arxiv.org
    api.nal.usda.gov api.bls.gov api.openfigi.com api.osv.dev efts.sec.gov api.imgflip.com
  acts:
    - look: POST ...
  examples:
    curl -d @ids.json https://api.semanticscholar.org/graph/v1/paper/batch: look
- hosts: analyticsdata.googleapis.com searchconsole.googleapis.com oauth2.googleapis.com login.microsoftonline.com
  acts:
    - look: POST /.../*:runReport|*:runRealtimeReport|*:batchRunReports|query|*:inspect|token|tokeninfo $
  examples:
    curl -d @r.json https://analyticsdata.googleapis.com/v1beta/properties/1:runReport: look
